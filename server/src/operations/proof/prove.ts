import { join } from 'node:path';
import type { Goal } from '../../goal/goal';
import { planSnapshot } from '../../goal/record-changes';
import { requireContent, requireLog } from '../../goal/require';
import { easingsUpTo } from '../../proof/easing-history';
import { digestOf, receiptName, receiptText, type Predicate, type ReceiptSubject } from '../../proof/receipt';
import { receiptsOf } from '../../proof/receipts';
import { footing, runCommands } from '../../proof/run-checks';
import { decide } from '../../proof/verdict';
import { isoSecond } from '../../protocol/dates';
import {
  easingInWords,
  verdictInWords,
  type CommandResults,
  type Decision,
  type Easing,
} from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { decisionLines } from '../../reports/checks';
import { asJunit } from '../../reports/junit';
import { unreadableWarnings } from '../../reports/membership';
import { section } from '../../reports/text';
import { exclusionsOfText, selectionOfText } from '../../research/membership';
import { refuseUnsavedInputs } from '../../research/recording';
import { requireCorpus, requireSavedText } from '../../research/require';
import type { Topic } from '../../research/topic';
import { requireMinted } from '../../rules/require-valid';
import { gitStateOf } from '../../store/repository';
import type { Change } from '../../write/changes';
import { RUNNING } from '../common-parameters';
import { topicOperation, type Outcome } from '../operation';

export type Proved = Decision & { receipt: string; eased: Easing[] };

function subjectsOf(topic: Topic, goal: Goal, snapshotText: string): ReceiptSubject[] {
  const { paths } = topic;
  const corpus = requireCorpus(topic, [goal.id]);
  const members = corpus
    .membership(selectionOfText(topic, goal))
    .members.flatMap((id) => corpus.find(id) ?? []);
  return [
    { name: paths.shown(paths.snapshot(goal.id)), digest: digestOf(snapshotText), id: undefined },
    ...members.map((finding) => ({
      name: `findings/${finding.name}`,
      digest: digestOf(requireSavedText(topic, topic.pathOf(finding), finding).source),
      id: finding.id,
    })),
  ];
}

export function planReceipt(
  topic: Topic,
  goal: Goal,
  results: CommandResults,
  git: Predicate['git'],
): Outcome<Proved> & { changes: Change[] } {
  const { workspace, paths } = topic;
  const decision = decide(topic, goal, { results });
  const snapshots = planSnapshot(topic, goal);
  const written = snapshots.at(-1);
  const subjects = subjectsOf(
    topic,
    goal,
    written?.action === 'create' ? written.text : requireContent(topic, goal.id).document.source,
  );
  const [eased, at] = [easingsUpTo(topic, goal.id), isoSecond(workspace.now())];
  const exclusions = [...exclusionsOfText(topic, goal)].map(([id, reason = null]) => ({ id, reason }));
  const numbered = (sequence: number): { path: string; text: string } => {
    const text = receiptText(subjects, { ...decision, at, sequence, git, exclusions, eased });
    return { path: join(paths.proofs, receiptName(goal.id, text)), text };
  };
  const last = receiptsOf(topic).findLast(({ version }) => version === goal.id);
  const isRepeat = last && !last.fault && numbered(last.sequence).path === last.path;
  const { path, text } = numbered((last?.sequence ?? 0) + (isRepeat ? 0 : 1));
  return {
    result: { ...decision, receipt: path, eased },
    summary: `Receipt written: ${verdictInWords(decision.checks)} for ${topic.name}.`,
    report: [
      ...decisionLines(topic, goal, decision),
      ...section('Eased on the way here', eased, easingInWords),
      '',
      `Receipt: ${paths.shown(path)}`,
    ],
    failed: decision.verdict !== 'met',
    print: { junit: () => asJunit(topic.name, decision) },
    changes: [...snapshots, ...(isRepeat ? [] : [{ action: 'create' as const, path, text }])],
  };
}

export const prove = topicOperation({
  summary:
    'decide each check and write a receipt, whatever the verdict; it exits 0 only when the goal is met',
  command: { name: 'prove', example: 'my-topic --run', formats: ['text', 'junit'] },
  editorCommand: 'prove',
  scope: 'writes topic last',
  parameters: RUNNING,
  async prepare(start, args, controls): Promise<Outcome<Proved>> {
    const goal = requireMinted(start);
    requireLog(start);
    refuseUnsavedInputs(start);
    const [before, git] = [footing(start, goal), await gitStateOf(start.workspace, start.folder)];
    const { topic: after, results, warnings } = await runCommands(start, goal, args, controls);
    if (controls.signal?.aborted) throw new Refusal('Cancelled, so no receipt was written.');

    const underLock = (topic: Topic): Outcome<Proved> => {
      if (footing(topic, goal) !== before)
        throw new Refusal(
          'No receipt was written: the goal or a member changed while the checks ran.',
          'changed',
        );
      requireLog(topic);
      return {
        ...planReceipt(topic, goal, results, git),
        warnings: [...warnings, ...unreadableWarnings(topic)],
      };
    };
    return { result: { ...decide(after, goal, { results }), receipt: '', eased: [] }, underLock };
  },
});
