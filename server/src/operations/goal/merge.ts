import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { differences } from '../../goal/difference';
import { readGoal, withDeclaredVersion, type Goal } from '../../goal/goal';
import { joinLogs, type LogEvent } from '../../goal/log';
import { mergeGoals } from '../../goal/merging';
import { planSnapshot } from '../../goal/record-changes';
import { requireGoalIn } from '../../goal/require';
import { JsonDocument } from '../../json/document';
import { hasConflict } from '../../json/faults';
import { objectOf, prettyJson } from '../../json/values';
import { easedEvents, easingsBetween } from '../../proof/easing-history';
import { isoDay } from '../../protocol/dates';
import { easingInWords } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { Status } from '../../protocol/results';
import { listed } from '../../protocol/text';
import { countsLines, unreadableWarnings } from '../../reports/membership';
import type { Membership } from '../../research/corpus';
import { exclusionsOf, loggedDecisions, withExclusions, withoutExclusions } from '../../research/exclusions';
import { readMembership } from '../../research/members-file';
import { selectionOfText } from '../../research/membership';
import { planMembershipRecords } from '../../research/recording';
import { requireCorpus } from '../../research/require';
import { statusOf } from '../../research/rows';
import type { Topic } from '../../research/topic';
import { loadTopic } from '../../research/topics';
import { ruleContextOf } from '../../rules/context/context';
import { refuseErrors } from '../../rules/require-valid';
import { overlayWorkspace } from '../../store/overlay';
import { askGit, gitLine, readBlobs } from '../../store/repository';
import { planWrite, type PlannedChanges } from '../../write/changes';
import { copyToKeep } from '../../write/discarded';
import { topicOperation, type Outcome } from '../operation';
import { aText, optional } from '../parameters';

interface Sides {
  base: JsonDocument | undefined;
  ours: JsonDocument | undefined;
  theirs: JsonDocument | undefined;
}

/** The commits of the merge, rebase or cherry-pick that git has stopped in. */
async function commitsOf({ workspace, folder }: Topic): Promise<string[]> {
  await askGit(workspace, folder, ['rev-parse', '--git-dir']);

  for (const head of ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD']) {
    const theirs = await gitLine(workspace.host, folder, 'rev-parse', '--verify', head);
    if (theirs)
      return [
        (head === 'MERGE_HEAD'
          ? await gitLine(workspace.host, folder, 'merge-base', 'HEAD', theirs)
          : undefined) ?? `${theirs}^`,
        'HEAD',
        theirs,
      ];
  }
  throw new Refusal('Nothing to merge: git is not in the middle of a merge, rebase or cherry-pick here.');
}

/** A record without its conflict. The log keeps both sides' lines; of the others ours stands, with both sides' exclusions. */
function resolveRecordConflict(
  path: string,
  now: JsonDocument,
  { base, ours, theirs }: Sides,
): string | undefined {
  if (path.endsWith('.jsonl'))
    return joinLogs([ours?.text ?? '', theirs?.text ?? '', now.text.replace(/^\|{7}[^]*?^(?====)/gm, '')]);
  if (!hasConflict(now.text) || !ours) return undefined;
  if (!path.endsWith('.members.json') || !theirs) return ours.source;
  const [before, own, other] = [base ?? new JsonDocument(''), ours, theirs].map(
    (side) => readMembership(side).excluded,
  ) as [string[], string[], string[]];
  const excluded = [...new Set([...own, ...other])].filter(
    (id) => !before.includes(id) || (own.includes(id) && other.includes(id)),
  );
  return prettyJson({ ...objectOf(ours.value), excluded });
}

/** Mints the merged content on the topic as it is once its records are settled. */
function planMergedVersion(
  topic: Topic,
  draft: Goal,
  [ours, theirs]: [Goal, Goal],
  base: Goal | undefined,
  rationale: string | undefined,
): PlannedChanges & { goal: Goal; membership: Membership } {
  const { lineage, log, workspace } = topic;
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
  refuseErrors(
    ruleContextOf(workspace, topic.paths.goal, goal.document, 'goal'),
    'The merged goal is not valid',
  );
  const events: LogEvent[] = [
    ...(side ? [] : [{ event: 'minted' as const, ...step }, ...easedEvents(topic, ours, draft)]),
    ...(ours.id === theirs.id || parents.includes(base?.id ?? '')
      ? []
      : [{ event: 'merged' as const, version: draft.id, parents }]),
  ];
  const lifted = [...loggedDecisions(topic, '').values()]
    .filter(({ event }) => event === 'included')
    .map(({ finding }) => finding);
  const both = [...parents, lineage.current ?? ours.id].flatMap((version) => [
    ...exclusionsOf(topic, version),
  ]);
  const record = planMembershipRecords(topic, {
    goal,
    exclusions: withoutExclusions(topic, withExclusions(topic, new Map(), both), lifted),
    events: isLogged ? [] : events,
  });
  const goals = [...new Map([ours, theirs, goal].map((each) => [each.id, each])).values()];
  return {
    ...record,
    goal,
    changes: [...goals.flatMap((each) => planSnapshot(topic, each)), ...record.changes],
  };
}

async function prepare(
  topic: Topic,
  { rationale }: { rationale?: string | undefined },
): Promise<Outcome<Status & { conflicts: string[] }>> {
  const { workspace, paths, folder, savedText } = topic;
  const records = [
    ...workspace.files.list(paths.goals).map((name) => join(paths.goals, name)),
    paths.index,
  ].flatMap((path) => {
    const now = workspace.readFromDisk(path);
    return now && (path === paths.log || hasConflict(now.text)) ? [{ path, now }] : [];
  });
  const commits = await commitsOf(topic);
  const sidesOf = async (path: string): Promise<Sides> => {
    const [base, ours, theirs] = (
      await readBlobs(
        workspace.host,
        folder,
        commits.map((commit) => `${commit}:./${paths.shown(path)}`),
      )
    ).map((side) => (side.text === '' ? undefined : side));
    return { base, ours, theirs };
  };
  const texts = new Map<string, JsonDocument>();
  for (const { path, now } of records)
    texts.set(
      path,
      new JsonDocument(resolveRecordConflict(path, now, await sidesOf(path)) ?? now.source, Infinity),
    );
  const sides = await sidesOf(paths.goal);
  const [base, ours, theirs] = [
    sides.base && readGoal(sides.base),
    requireGoalIn(sides.ours, 'Our goal.json'),
    requireGoalIn(sides.theirs, 'Their goal.json'),
  ];
  const unminted = [ours, theirs].find(({ id, declaredVersion = id }) => declaredVersion !== id);
  if (unminted)
    throw new Refusal(
      `One side has an edit of ${unminted.declaredVersion} that is not minted. Reshape it on its own branch first.`,
    );
  // With no markers left, goal.json is the person's own answer to the conflict.
  const { text, clashes } = hasConflict(savedText?.text)
    ? mergeGoals(base, ours, theirs)
    : { text: savedText?.source ?? '', clashes: [] };
  const resolved = await loadTopic(
    overlayWorkspace(workspace, new Map([...texts, [paths.goal, ours.document]])),
    folder,
  );
  const minted =
    clashes.length > 0
      ? undefined
      : planMergedVersion(
          resolved,
          requireGoalIn(new JsonDocument(text), 'goal.json'),
          [ours, theirs],
          base,
          rationale,
        );
  const final = new Map([
    ...[...texts].map(([path, { source }]) => [path, source] as const),
    ...(minted?.changes ?? []).flatMap((change) =>
      change.action === 'move' ? [] : [[change.path, change.text] as const],
    ),
  ]);
  const before = new Map(records.map(({ path, now }) => [path, now]));
  const membership =
    minted?.membership ?? requireCorpus(resolved, []).membership(selectionOfText(resolved, ours));
  const result = { ...statusOf(resolved, minted?.goal.id ?? ours.id, membership), conflicts: clashes };
  const summary = minted
    ? `Merged: ${topic.name} is now ${minted.goal.id}. Add the topic's files in git to finish.`
    : `Both sides changed ${listed(clashes)}. Choose in goal.json, then merge again.`;
  const ordered = [...final].sort(([a], [b]) => Number(a === paths.log) - Number(b === paths.log));
  return {
    result,
    summary,
    report: [summary, ...countsLines(membership)],
    warnings: [
      ...(minted
        ? [...minted.warnings, ...easingsBetween(resolved, ours, minted.goal).map(easingInWords)]
        : []),
      ...unreadableWarnings(resolved, result),
    ],
    failed: !minted,
    changes: [
      ...ordered.flatMap(([path, next]) =>
        planWrite(path, before.get(path) ?? workspace.readFromDisk(path), next),
      ),
      ...planWrite(paths.goal, savedText, minted?.goal.document.source ?? text),
    ],
    discarded: [
      ...records.map(({ path, now }) => ({ path, source: now.source })),
      { path: paths.goal, source: savedText?.source },
    ].flatMap(({ path, source = '' }) => (hasConflict(source) ? [copyToKeep(workspace, path, source)] : [])),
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
