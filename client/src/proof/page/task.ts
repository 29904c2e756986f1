// A task's page: its review, with what needs a decision first.
import type { AgentStatus } from '../../../../server/src/protocol/guard';
import type { CheckState } from '../../../../server/src/protocol/proof';
import { HEADLINE_GLYPHS, type Headline, type TaskPage } from '../../../../server/src/protocol/task-review';
import type { ChangedTest, Dispute, TestOutcome } from '../../../../server/src/protocol/tests';
import { count, listed, shownCommand } from '../../../../server/src/protocol/text';
import { bulleted, element } from '../../page/dom';
import { action, actions, fileLink } from '../../topic/page/host';
import type { ProofContent } from '../messages';
import { checkRows, longList, outputOf, titledSection, verdictLine } from './parts';

type TaskContent = Extract<ProofContent, { type: 'task' }>;

const CLASSES: Partial<Record<Headline, string>> = { MET: 'met', FINISHED: 'met', 'NOT MET': 'unmet' };

function testLink({ top }: TaskPage, test: TestOutcome): HTMLElement {
  if (test.file === '') return element('span', {}, test.name);
  const link = fileLink(test.name, `${top}/${test.file}`, test.line && test.line - 1);
  link.id += test.name;
  return element(
    'span',
    {},
    link,
    element('span', { className: 'quiet' }, ` ${test.file}${test.line ? `:${test.line}` : ''}`),
  );
}

function noteOf({ finished, is_current: isCurrent, checks, verdict, headline }: TaskPage): string {
  if (finished && !isCurrent) return 'It is history, and never out of date.';
  if (!isCurrent) return `The tests: ${checks[0]?.note}.`;
  return headline === 'NEEDS YOU' ? `It is ${verdict} on this exact code.` : 'On this exact code.';
}

function topOf({ page, unsaved }: TaskContent, key: string): HTMLElement {
  const { name, version, statement, headline, finished, receipt, verdict } = page;
  const isProved = receipt?.verdict === 'met' && receipt.current === true;
  const primary = (isNext: boolean): string => (isNext ? 'primary' : '');
  return element(
    'header',
    {},
    element('p', { className: 'quiet' }, `${name} · `, fileLink(version, key)),
    element('h1', { className: statement.length > 200 ? 'long' : '' }, statement),
    verdictLine(CLASSES[headline] ?? '', HEADLINE_GLYPHS[headline], headline, noteOf(page)),
    unsaved.length > 0 &&
      element('p', { role: 'alert' }, `△ This says nothing of the unsaved edits in ${listed(unsaved, 3)}.`),
    actions(
      !finished &&
        action('Run Tests', 'runChecks', {}, primary(verdict !== 'met' && headline !== 'NEEDS YOU')),
      !finished && action('Prove', 'prove', {}, primary(headline === 'MET' && !isProved)),
      !finished && action('Finish', 'finishTask', {}, primary(headline === 'MET' && isProved)),
      finished && action('Start Another Task', 'startTask', {}, 'primary'),
      receipt && action('Show Receipt', 'showReceipt', { version }),
    ),
  );
}

function card(title: string, ...content: (Node | false)[]): HTMLElement {
  return element('aside', { className: 'card' }, element('h3', {}, title), ...content);
}

function changedTestCard(page: TaskPage, test: ChangedTest): HTMLElement {
  const { file, name, was = [], now = [], message, passing } = test;
  const given = { test: { file, name }, file: test.changed_in || file, shown: page.code ?? undefined };
  const linesOf = (sign: string, lines: string[]): HTMLElement[] =>
    lines.map((line) => element('div', { className: sign === '−' ? 'was' : 'now' }, `${sign} ${line}`));
  return card(
    'A test has changed',
    element('p', {}, testLink(page, test)),
    element(
      'p',
      {},
      `It ${passing > 0 ? 'passes as it is now' : 'is gone or skipped now'}. As it was written, it does not pass${message ? `: ${message}` : '.'}`,
    ),
    was.length + now.length > 0 &&
      element('div', { className: 'output' }, ...linesOf('−', was), ...linesOf('+', now)),
    actions(
      given.file !== '' && action('Compare', 'compareTest', given),
      action('Accept', 'acceptTest', given, 'primary'),
      given.file !== '' && action('Put Back', 'putBackTest', given),
    ),
  );
}

function disputeCard({ tests }: TaskPage, { id, check, reason, by, agent }: Dispute): HTMLElement {
  const canAccept = (tests?.changed.length ?? 0) > 0;
  return card(
    check === null ? 'A question' : `${check} is disputed`,
    element('blockquote', {}, reason),
    element('small', {}, `${by}${agent ? ', an agent' : ''}`),
    element(
      'p',
      {},
      canAccept
        ? 'If they are right, accept the changed test. Otherwise dismiss this, and the task stands.'
        : 'If they are right, change the test and accept it, or edit the goal. Otherwise dismiss this.',
    ),
    actions(action('Edit the Goal', 'editGoal', { id }), action('Dismiss', 'dismissDisputes', { id })),
  );
}

function decisionSection(page: TaskPage): HTMLElement | false {
  const { tests, disputes, eased, draft_of: base, finished } = page;
  const changed = tests?.changed ?? [];
  const unconfirmed = eased.filter(({ by }) => by !== 'person');
  const cards = [
    ...(base === null
      ? []
      : [
          card(
            'goal.json has an edit that is not minted',
            actions(action('Reshape', 'reshape'), action('Restore', 'restore')),
          ),
        ]),
    ...unconfirmed.map(({ changed: what, rationale }) =>
      card(
        'It was eased without you',
        bulleted(what, 'changes'),
        rationale !== null && element('blockquote', {}, rationale),
        actions(action('Confirm', 'confirmEasing', { version: page.version }, 'primary')),
      ),
    ),
    ...disputes.map((dispute) => disputeCard(page, dispute)),
    ...changed.map((test) => changedTestCard(page, test)),
  ];
  const acceptAll =
    changed.length > 1 &&
    actions(action(`Accept All ${changed.length}`, 'acceptTest', { shown: page.code ?? undefined }));
  return !finished && cards.length > 0 && titledSection('Needs your decision', acceptAll, ...cards);
}

function testsSection(page: TaskPage): HTMLElement {
  const { tests, failing, targets, checks, command, run_in: folder } = page;
  const rowOf = (test: TestOutcome): HTMLElement =>
    element(
      'div',
      {},
      testLink(page, test),
      test.message !== undefined && element('div', { className: 'output' }, test.message),
    );
  const group = (heading: string, entries: TestOutcome[], total: number): Node[] =>
    total > 0 ? [element('h3', {}, `${heading} (${total})`), longList(heading, entries, rowOf, total)] : [];
  const ran = element(
    'small',
    {},
    `${shownCommand(command)}, in ${folder === '.' ? 'the top of the repository' : folder}`,
  );
  if (!tests) {
    const wanted = page.refactor
      ? 'Nothing may break.'
      : 'None failed at the start, so the work must bring a test that fails on the starting code.';
    const atStart = `${page.passed_at_start} passed at the start. ${page.target_count > 0 ? '' : wanted}`;
    return titledSection(
      'Tests',
      ran,
      element('p', {}, atStart),
      ...group('Must be fixed', targets, page.target_count),
      outputOf('tests', checks[0]?.output),
    );
  }

  const { counts } = tests;
  const unlisted = (name: 'open' | 'broken'): number => counts[name] - tests[name].length;
  const lacksProgress = !page.refactor && counts.fixed + counts.open === 0;
  const suite = tests.whole_command
    ? 'The command gives no result for each test, so the whole command counts as one.'
    : `${page.passed_at_start} passed at the start, and ${counts.passing} pass now.`;
  const fileRow = (file: string): HTMLElement =>
    actions(fileLink(file, `${page.top}/${file}`), action('Compare', 'compareTest', { file }));
  return titledSection(
    'Tests',
    ran,
    element('p', {}, suite),
    lacksProgress &&
      element('p', {}, '✗ Nothing is fixed: no test fails on the starting code and passes now.'),
    ...group('✗ Open', failing.open, failing.open.length + unlisted('open')),
    ...group('✗ Broken', failing.broken, failing.broken.length + unlisted('broken')),
    failing.open.length + failing.broken.length > 0 && outputOf('tests', checks[0]?.output),
    ...group('✓ Fixed', tests.fixed, counts.fixed),
    ...group('Dropped, though as written they still pass', tests.dropped, counts.dropped),
    ...group('Flaky', tests.flaky, counts.flaky),
    counts.changed_files > 0 &&
      element('h3', {}, `Test files that differ from the start (${counts.changed_files})`),
    longList('files', tests.changed_files, fileRow, counts.changed_files),
  );
}

function goalSection({ versions, eased, known_failures: known }: TaskPage): HTMLElement {
  const confirmed = eased.filter(({ by }) => by === 'person');
  return titledSection(
    'The goal',
    element(
      'p',
      {},
      versions > 1 ? `Changed ${count(versions - 1, 'time')} since it began.` : 'Unchanged since it began.',
    ),
    known > 0 && element('p', {}, `It leaves out ${count(known, 'known failure')}.`),
    bulleted(
      confirmed.map(
        ({ changed, rationale }) =>
          `Eased: ${listed(changed, 3)}${rationale === null ? '' : `. “${rationale}”`}`,
      ),
      'changes',
    ),
  );
}

function agentsSection(agents: AgentStatus[] | null): HTMLElement | false {
  const rowOf = ({ title, installed, works, note }: AgentStatus): string => {
    if (works) return `✓ ${title} is guarded.`;
    return installed ? `△ ${title}: ${note}` : `✗ ${title} is not guarded.`;
  };
  const present = agents?.filter(({ found, installed }) => found || installed);
  return (
    present !== undefined &&
    titledSection(
      'Agents',
      bulleted(present.length > 0 ? present.map(rowOf) : ['No agent was found on this machine.']),
      actions(action('Guard Agents', 'guardAgents')),
    )
  );
}

export function taskParts(content: TaskContent, key: string): (HTMLElement | false)[] {
  const { page, agents } = content;
  const others = page.checks.slice(1);
  const controlFor = ({ id, kind }: CheckState): HTMLElement | false =>
    !page.finished &&
    (kind === 'judged'
      ? action('Judge', 'judge', { check: id })
      : action('Run', 'runChecks', { only: [id] }));
  return [
    topOf(content, key),
    decisionSection(page),
    testsSection(page),
    others.length > 0 && titledSection('Other checks', checkRows(others, controlFor)),
    goalSection(page),
    !page.finished && agentsSection(agents),
  ];
}
