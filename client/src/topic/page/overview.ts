// The top of the page: the verdict, the next step, and the checks.
import { type CheckState, isRun, STATUS_GLYPHS, verdictInWords } from '../../../../server/src/protocol/proof';
import { count } from '../../../../server/src/protocol/text';
import type { TopicPage } from '../../../../server/src/protocol/topic-page';
import { element } from '../../page/dom';
import { action, actions, fileLink, foldable, pageSection } from './host';

function nextStepOf({
  state,
  checks,
  stale,
  gap_dimensions: gap,
  unfinished_run: unfinished,
  verdict,
  versions,
}: TopicPage): (Node | string)[] {
  const step = (words: string, label: string, name: string, given: object = {}): (Node | string)[] => [
    words,
    action(label, name, given, 'primary'),
  ];
  const current = versions.find((entry) => entry.current);
  const undecided = checks.find(({ kind, status }) => kind === 'judged' && status === 'unknown');
  if (state === 'merging') return step('Git is still merging this goal.', 'Finish Merge', 'merge');
  if (state !== 'current') {
    return [...step(`goal.json: ${state}.`, 'Reshape', 'reshape'), action('Restore', 'restore')];
  }
  if (unfinished) return step('A research run is unfinished.', 'Update Research', 'update');
  if (verdict === 'met') {
    const proof = current?.proof;
    return proof?.verdict === 'met' && proof.current
      ? step('It is proved.', 'Show Receipt', 'showReceipt', { version: current?.version })
      : step('Every check is met.', 'Prove', 'prove');
  }
  if (gap.length > 0) return step(`Research ${gap.join(', ')}.`, 'Update Research', 'update');
  if (stale > 0) {
    return step(
      `Re-verify ${count(stale, 'stale finding')}, below or by a researcher.`,
      'Update Research',
      'update',
    );
  }
  if (checks.some((check) => isRun(check) && check.status !== 'met')) {
    return step('Commands decide some checks.', 'Run Checks', 'runChecks');
  }
  return undecided
    ? step(`${undecided.id} waits for a judgement.`, 'Judge', 'judge', { check: undecided.id })
    : step('Some checks are unmet.', 'Update Research', 'update');
}

export function topOf(topic: TopicPage, key: string): HTMLElement {
  const { name, version, question, verdict, checks } = topic;
  return element(
    'header',
    { id: 'top', tabIndex: -1 },
    element('p', { className: 'quiet' }, `${name} · `, fileLink(version ?? 'goal.json', key)),
    element('h1', { className: question.length > 200 ? 'long' : '' }, question),
    element(
      'p',
      { className: `verdict ${verdict}`, role: 'status' },
      `${STATUS_GLYPHS[verdict]} ${verdictInWords(checks)}`,
    ),
    actions(element('b', {}, 'Next:'), ...nextStepOf(topic)),
  );
}

const CHECK_ACTIONS: Record<CheckState['kind'], (id: string) => HTMLElement> = {
  counted: (check) => action('Findings', 'showFindings', { check }),
  command: (check) => action('Run', 'runChecks', { only: [check] }),
  tests: (check) => action('Run', 'runChecks', { only: [check] }),
  steps: () => action('Show Task', 'showTask', {}),
  judged: (check) => action('Judge', 'judge', { check }),
};

export function checksSection({ checks }: TopicPage, key: string): HTMLElement {
  const rows = checks.map(({ id, kind, status, note, assertion, line, output, judge }) =>
    element(
      'tr',
      {},
      element('td', { className: status }, `${STATUS_GLYPHS[status]} ${status}`),
      element(
        'td',
        { className: 'wide' },
        fileLink(id, key, line),
        element('span', { className: 'quiet' }, ` · ${note}`),
        element('div', {}, assertion),
        judge && element('small', {}, judge.basis),
        output &&
          foldable(`output ${id}`, 'Output', () =>
            element(
              'div',
              { className: 'output' },
              ...output.split('\n').map((text) => element('div', {}, text)),
            ),
          ),
      ),
      element('td', {}, CHECK_ACTIONS[kind](id)),
    ),
  );
  return pageSection(
    'checks',
    'Checks',
    element('table', { className: 'checks' }, ...rows),
    actions(action('Run Checks', 'runChecks'), action('Prove', 'prove')),
  );
}
