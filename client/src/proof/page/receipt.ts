// A receipt's page: what was proved, of what, whether that is still so, and what was eased.
import type { ResultOf } from '../../../../server/src/engine/operations';
import {
  easingInWords,
  STATUS_GLYPHS,
  supersededInWords,
  verdictInWords,
  type Easing,
} from '../../../../server/src/protocol/proof';
import { TEST_GROUPS, testInWords } from '../../../../server/src/protocol/tests';
import { count } from '../../../../server/src/protocol/text';
import { bulleted, element } from '../../page/dom';
import { action, actions, fileLink } from '../../topic/page/host';
import { checkRows, longList, titledSection, verdictLine } from './parts';

type Audit = ResultOf<'audit'>;

/** Only an intact receipt of the current version, on today's evidence or finished, is shown as met. */
function standingOf({
  intact,
  fault,
  verdict,
  checks,
  current,
  reason,
  finished,
  superseded_by: successor,
}: Audit): HTMLElement {
  const words = verdictInWords(checks);
  if (!intact) return verdictLine('unmet', '✗', 'NOT INTACT', `Do not rely on this receipt: ${fault}`);
  if (successor !== null) {
    const since = current ? '' : ` Also, ${reason}.`;
    return verdictLine('', '–', 'SUPERSEDED', `It was ${words}. ${supersededInWords(successor)}${since}`);
  }
  if (current) {
    return verdictLine(
      verdict,
      STATUS_GLYPHS[verdict],
      words,
      'It is current: what it was made on has not changed.',
    );
  }
  if (finished) {
    return verdictLine(
      verdict,
      STATUS_GLYPHS[verdict],
      words,
      'The task is finished, so this is of the code as it was then.',
    );
  }
  return verdictLine(
    '',
    '?',
    current === null ? 'MAY BE OUT OF DATE' : 'OUT OF DATE',
    `It was ${words} then, but ${reason}.`,
  );
}

function madeOn({ at, git, code, findings }: Audit): string[] {
  const commit = git?.commit
    ? `At commit ${git.commit.slice(0, 12)}, with ${git.clean ? 'a clean tree' : 'uncommitted changes'}`
    : undefined;
  const facts = [
    `Proved ${at.replace('T', ' ').replace('Z', ' UTC')}`,
    commit,
    code && `On the code ${code.slice(0, 12)}`,
    findings > 0 && `On ${count(findings, 'finding')}`,
  ];
  return facts.filter((fact) => typeof fact === 'string');
}

export function receiptParts(audit: Audit, key: string): (HTMLElement | false)[] {
  const { version, statement, checks, eased, exclusions, titles, kind, finished } = audit;
  const isSuperseded = audit.superseded_by !== null;
  const needsProof = !finished && (isSuperseded || audit.current !== true);
  const titled = (ids: readonly string[]): string[] => ids.map((id) => titles[id] ?? id);
  const listOf = (heading: string, entries: readonly string[], total = entries.length): Node[] =>
    total > 0 ? [element('h3', {}, `${heading} (${total})`), longList(heading, entries, String, total)] : [];
  const since = [
    ...listOf('Files changed', finished ? [] : audit.changed_files),
    ...listOf('Findings changed', titled(audit.changed)),
    ...listOf('Findings added', titled(audit.added)),
    ...listOf('Findings archived', titled(audit.archived)),
    ...listOf('Findings missing', titled(audit.missing)),
  ];
  const tests = checks.find((check) => check.tests)?.tests;
  const testLists = tests
    ? TEST_GROUPS.flatMap((group) =>
        listOf(`Tests ${group}`, tests[group].map(testInWords), tests.counts[group]),
      )
    : [];
  const easedInWords = (easing: Easing): string =>
    easing.id === 'tests' && kind === 'task'
      ? `In ${easing.version}, the tests became: ${easing.after?.assertion ?? 'removed'}`
      : easingInWords(easing);

  return [
    element(
      'header',
      {},
      element('p', { className: 'quiet' }, `Receipt of ${version} · `, fileLink('open the file', key)),
      element('h1', { className: statement.length > 200 ? 'long' : '' }, statement),
      standingOf(audit),
      needsProof &&
        actions(action(isSuperseded ? 'Prove the Current Version' : 'Prove Again', 'prove', {}, 'primary')),
    ),
    since.length > 0 && titledSection('Since then', ...since),
    titledSection(
      'What it was made on',
      bulleted(madeOn(audit), 'changes'),
      audit.intact && element('p', {}, 'The receipt is intact.'),
    ),
    titledSection(
      'What was decided then',
      checkRows(checks),
      kind === 'command' && element('p', {}, 'Only an exit code or a printed number was checked.'),
      ...testLists,
      ...listOf(
        'Findings excluded',
        exclusions.map(({ id, reason }) => `${titles[id] ?? id}${reason ? `: ${reason}` : ''}`),
      ),
    ),
    titledSection(
      'Eased on the way',
      eased.length > 0 ? bulleted(eased.map(easedInWords), 'changes') : element('p', {}, 'Nothing.'),
    ),
  ];
}
