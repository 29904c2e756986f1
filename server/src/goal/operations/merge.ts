import { isDeepStrictEqual } from 'node:util';
import { JsonDocument } from '../../base/json/document';
import { hasConflict } from '../../base/json/faults';
import { overlayWorkspace } from '../../base/store/overlay';
import { type Change, type PlannedChanges, planWrite } from '../../base/write/changes';
import { copyToKeep, type Discarded } from '../../base/write/discarded';
import { refuseErrors } from '../../core/diagnose';
import type { Outcome } from '../../core/operation';
import { aText, optional } from '../../core/parameters';
import { isoDay } from '../../protocol/dates';
import { easingInWords } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { Status } from '../../protocol/results';
import { listed } from '../../protocol/text';
import { differences } from '../difference';
import { goalFileOf } from '../file';
import { type Addition, emptyStatus, withoutFindings } from '../findings';
import { hasTwoParents, isMinted, type MergeSides } from '../git-merge';
import { type Goal, readGoal, withDeclaredVersion } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { findingsIn } from '../kind';
import type { LogEvent } from '../log';
import { mergeGoals } from '../merging';
import { topicOperation } from '../operation';
import { lacksPerson } from '../person';
import { easedEventsOfMerge, easingsOfMerge } from '../proof/easing-history';
import { planSnapshot } from '../record-changes';
import {
  commitsOf,
  readSides,
  recordsToResolve,
  resolveRecordConflict,
  type Sides,
} from '../record-conflicts';
import { unreadableWarnings } from '../reports/checks';
import { requireGoalIn } from '../require';
import { loadTopic } from '../topics';

function requireMintedSides(sides: Sides): MergeSides {
  const ours = requireGoalIn(sides.ours, 'Our goal.json');
  const theirs = requireGoalIn(sides.theirs, 'Their goal.json');
  const unminted = [ours, theirs].find((side) => !isMinted(side));
  if (unminted) {
    throw new Refusal(
      `One side has an edit of ${unminted.declaredVersion} that is not minted. Reshape it on its own branch first.`,
    );
  }
  return { base: sides.base && readGoal(sides.base), ours, theirs };
}

/** Mints the merged content on the topic as it is once its records are settled. */
function planMergedVersion(
  topic: GoalFolder,
  draft: Goal,
  sides: MergeSides,
  rationale: string | undefined,
): Addition<Status> & PlannedChanges & { goal: Goal } {
  const { lineage, log, workspace } = topic;
  const { ours, theirs } = sides;
  const parents = [ours.id, theirs.id];
  const isLogged = log.events.some(
    (entry) =>
      entry.event === 'merged' && entry.version === draft.id && isDeepStrictEqual(entry.parents, parents),
  );
  const revision = {
    rationale: rationale?.trim() || `Merged ${ours.id} and ${theirs.id}.`,
    changed: differences(ours, draft),
    date: isoDay(workspace.now()),
  };
  // A merge that was cut off is finished as it was recorded.
  const recorded = lineage.step(draft.id);
  const step =
    recorded?.supersedes === ours.id && (isLogged || !log.events.some(({ version }) => version === draft.id))
      ? recorded
      : { version: draft.id, supersedes: ours.id, revision };
  const side = [ours, theirs].find(({ id }) => id === draft.id);
  const goal = side ?? requireGoalIn(withDeclaredVersion(draft.document, step), 'The merged goal');
  refuseErrors(goalFileOf(workspace, topic.paths.goal, goal.document), 'The merged goal is not valid');
  const events: LogEvent[] = [
    ...(side ? [] : [{ event: 'minted' as const, ...step }]),
    ...easedEventsOfMerge(topic, [ours, theirs], draft, lacksPerson(topic, draft)),
    ...(hasTwoParents(sides) ? [{ event: 'merged' as const, version: draft.id, parents }] : []),
  ];
  const toLog = isLogged ? [] : events;
  const record = findingsIn(topic)?.planMerge(goal, parents, toLog) ?? withoutFindings(topic, goal.id, toLog);
  const goals = [...new Map([ours, theirs, goal].map((each) => [each.id, each])).values()];
  return {
    ...record,
    goal,
    changes: [...goals.flatMap((each) => planSnapshot(topic, each)), ...record.changes],
  };
}

/** One write for each record, of the text that it ends up with. The log goes last. */
function planRecordWrites(
  topic: GoalFolder,
  onDisk: ReadonlyMap<string, JsonDocument>,
  resolved: ReadonlyMap<string, JsonDocument>,
  minted: readonly Change[],
): Change[] {
  const texts = new Map([...resolved].map(([path, { source }]) => [path, source]));
  for (const change of minted) if (change.action !== 'move') texts.set(change.path, change.text);

  const isLog = (path: string): number => Number(path === topic.paths.log);
  return [...texts]
    .sort(([a], [b]) => isLog(a) - isLog(b))
    .flatMap(([path, text]) => planWrite(path, onDisk.get(path) ?? topic.workspace.readFromDisk(path), text));
}

function copiesOfConflicts(
  { workspace, paths, savedText }: GoalFolder,
  records: ReadonlyMap<string, JsonDocument>,
): Discarded[] {
  const files = savedText ? new Map([...records, [paths.goal, savedText]]) : records;
  return [...files]
    .filter(([, { source }]) => hasConflict(source))
    .map(([path, { source }]) => copyToKeep(workspace, path, source));
}

async function prepare(
  topic: GoalFolder,
  { rationale }: { rationale?: string | undefined },
): Promise<Outcome<Status & { conflicts: string[] }>> {
  const { workspace, paths, folder, savedText } = topic;
  const records = recordsToResolve(topic);
  const commits = await commitsOf(topic);
  const texts = new Map<string, JsonDocument>();
  for (const [path, now] of records) {
    const text = resolveRecordConflict(path, now, await readSides(topic, commits, path));
    texts.set(path, new JsonDocument(text, Infinity));
  }

  const sides = requireMintedSides(await readSides(topic, commits, paths.goal));
  const { base, ours, theirs } = sides;
  // With no markers left, goal.json is the person's own answer to the conflict.
  const { text, clashes } = hasConflict(savedText?.text)
    ? mergeGoals(base, ours, theirs)
    : { text: savedText?.source ?? '', clashes: [] };
  const resolved = await loadTopic(
    overlayWorkspace(workspace, new Map([...texts, [paths.goal, ours.document]])),
    folder,
  );
  const draft = clashes.length === 0 ? requireGoalIn(new JsonDocument(text), 'goal.json') : undefined;
  const minted = draft && planMergedVersion(resolved, draft, sides, rationale);

  const members = minted ?? findingsIn(resolved)?.status(ours.id, ours);
  const result = { ...(members?.fields ?? emptyStatus(ours.id)), conflicts: clashes };
  const easings = minted ? easingsOfMerge(resolved, [ours, theirs], minted.goal) : [];
  const summary = minted
    ? `Merged: ${topic.name} is now ${minted.goal.id}. Add the topic's files in git to finish.`
    : `Both sides changed ${listed(clashes)}. Choose in goal.json, then finish the merge.`;
  return {
    result,
    summary,
    report: [summary, ...(members?.counts ?? [])],
    warnings: [...(minted?.warnings ?? []), ...easings.map(easingInWords), ...unreadableWarnings(resolved)],
    failed: !minted,
    changes: [
      ...planRecordWrites(topic, records, texts, minted?.changes ?? []),
      ...planWrite(paths.goal, savedText, minted?.goal.document.source ?? text),
    ],
    discarded: copiesOfConflicts(topic, records),
  };
}

export const merge = topicOperation({
  summary:
    'finish a git merge in which both branches changed the topic: merge the goals, keep both logs, and rebuild the rest',
  command: { name: 'merge', example: 'my-topic --rationale "Both questions matter"' },
  editorCommand: 'merge',
  scope: 'writes topic',
  records: true,
  parameters: {
    rationale: optional(aText('why; by default it names the two versions', '--rationale <text>')),
  },
  prepare,
});
