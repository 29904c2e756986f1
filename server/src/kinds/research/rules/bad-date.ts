import { changeTo } from '../../../core/rule';
import { midnightOf, possibleDays } from '../../../protocol/dates';
import { researchRule } from '../file';
import { attemptedAt, oddityOf, VERIFICATION } from '../finding';

export default researchRule({
  code: 'finding/bad-date',
  severity: 'warning',
  explanation:
    '`attempted_at` does not start with YYYY-MM-DD, which is all that the harness reads, so the finding counts as stale. Or it is in 1970, the mark of an unset clock, or more than a day in the future, which keeps the finding fresh for too long.',
  fix: 'Respell the date. Where day and month could be either way round, both are offered.',
  kinds: ['finding'],
  *check({ document, workspace, place }) {
    const written = attemptedAt(document.value);
    if (written === undefined || place === 'set aside') return;
    const span = document.span([...VERIFICATION, 'attempted_at']);
    const day = typeof written === 'string' ? midnightOf(written) : undefined;
    if (day === undefined) {
      const days = possibleDays(JSON.stringify(written).replaceAll('"', ''));
      yield {
        span,
        message: `This date does not start with a real YYYY-MM-DD, so the finding counts as stale.${days.length > 0 ? ` It could mean ${days.join(' or ')}.` : ''}`,
        fixes: days.flatMap((option) => changeTo(span, `${option}T00:00:00Z`)),
      };
      return;
    }
    const oddity = oddityOf(day, workspace.now());
    if (oddity) {
      yield {
        span,
        message:
          oddity === 'epoch'
            ? 'This date is in 1970 or before, which usually means that a clock was not set.'
            : 'This date is in the future, so the finding would stay fresh for too long.',
      };
    }
  },
});
