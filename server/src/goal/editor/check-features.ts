// A check's state where it stands: its lens and its hover.
import { stringAt } from '../../base/json/tree';
import type { Hover, Lens } from '../../core/features';
import { bullets, escapeMarkdown, paragraphs } from '../../protocol/markdown';
import { isRun, proofInWords, STATUS_GLYPHS, verdictInWords, verdictOf } from '../../protocol/proof';
import { commandFolder } from '../checks/command-folder';
import type { ReceiptFile, TopicFile } from '../file';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { checksOf, findingsIn } from '../kind';
import { finishOf } from '../life';
import { proofOf } from '../proof/currency';
import { receiptFault, supersededBy } from '../proof/receipts';
import { lastKnown } from '../proof/verdict';

const MOST_CHECKS = 200;
const MOST_FINDINGS = 25;

export function verdictLenses(topic: GoalFolder, goal: Goal): Lens[] {
  const { checks } = lastKnown(topic, goal);
  const args = { topic: topic.folder };
  const isOpen = !finishOf(topic);
  const proof = proofOf(topic, goal.id);
  const verdict = `${STATUS_GLYPHS[verdictOf(checks)]} ${verdictInWords(checks)}`;
  const each = checksOf(goal)
    .slice(0, MOST_CHECKS)
    .flatMap(({ path }, at): Lens[] => {
      const { id, kind, status, note } = checks[at] ?? {};
      if (!kind || !status) return [];
      const offset = goal.document.span(path).start;
      const state = { offset, title: `${STATUS_GLYPHS[status]} ${note}` };
      if (!isOpen || kind === 'steps') return [state];
      if (kind === 'counted') return [{ ...state, command: 'showFindings', args: { ...args, check: id } }];
      return [
        state,
        kind === 'judged'
          ? { offset, title: 'Judge', command: 'judge', args: { ...args, check: id } }
          : { offset, title: 'Run', command: 'runChecks', args: { ...args, only: [id] } },
      ];
    });
  return [
    ...(isOpen
      ? [
          { title: verdict, command: 'runChecks', args },
          { title: 'Prove', command: 'prove', args },
        ]
      : [{ title: `${verdict}, as it was finished` }]),
    ...(proof
      ? [
          {
            title: `receipt: ${proofInWords(proof)}`,
            command: 'showReceipt',
            args: { ...args, version: goal.id },
          },
        ]
      : []),
    ...each,
  ];
}

export function receiptLenses({ receipt, topic }: ReceiptFile): Lens[] {
  const args = { topic: topic?.folder, receipt: receipt.path };
  const words =
    topic && receiptFault(topic, receipt)
      ? 'damaged receipt'
      : `receipt of ${receipt.version}: ${verdictInWords(receipt.checks)} on ${receipt.at.slice(0, 10)}${topic && supersededBy(topic, receipt) ? ', superseded' : ''}`;
  return [
    { title: words, isState: true },
    { title: 'Read', command: 'showReceipt', args },
  ];
}

export function checkHover(context: TopicFile, offset: number): Hover | undefined {
  const string = stringAt(context.document.root, offset);
  const { topic } = context;
  if (!string || !topic || !('goal' in context) || !context.goal) return undefined;

  const at = checksOf(context.goal).findIndex(({ path }) =>
    path.every((step, depth) => string.path[depth] === step),
  );
  const check = at < 0 ? undefined : lastKnown(topic, context.goal, context.kind === 'snapshot').checks[at];
  if (!check) return undefined;
  const { id, kind, status, note, findings = [], judge, output = '' } = check;
  const titles = findings
    .slice(0, MOST_FINDINGS)
    .map((each) => escapeMarkdown(findingsIn(topic)?.link(each).title ?? each));
  const rest = findings.length - titles.length;
  return {
    span: string.span,
    markdown: paragraphs(
      `**${STATUS_GLYPHS[status]} ${escapeMarkdown(id)}** · ${kind} check, ${status} · ${escapeMarkdown(note)}`,
      isRun(check) && `Runs in ${escapeMarkdown(commandFolder(topic, context.goal))}`,
      judge && `Basis, ${escapeMarkdown(judge.at.slice(0, 10))}: ${escapeMarkdown(judge.basis)}`,
      bullets([...titles, ...(rest > 0 ? [`and ${rest} more; the lens lists them all`] : [])], Infinity),
      output
        .trim()
        .split('\n')
        .slice(-8)
        .map((text) => escapeMarkdown(text))
        .join('  \n'),
    ),
  };
}
