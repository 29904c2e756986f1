import { changeTo } from '../../../core/rule';
import { researchRule } from '../file';
import { flawsOf } from '../finding';

export default researchRule({
  code: 'finding/invalid',
  severity: 'error',
  explanation:
    'The finding has no `@id`, no dimension that a goal could have, or an unknown verdict. Without the first two it serves no version. With an unknown verdict it still counts, since only `falsified` rules a finding out.',
  fix: 'Correct a misspelt verdict or dimension.',
  kinds: ['finding'],
  *check({ document, place }) {
    for (const { path, message, meant } of place === 'set aside' ? [] : flawsOf(document.value)) {
      const span = document.span(path);
      yield {
        span,
        message,
        fixes: changeTo(span, meant),
      };
    }
  },
});
