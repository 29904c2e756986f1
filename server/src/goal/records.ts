// From a topic's records to its steps. goal.json's stamp is only a claim, and counts where a hash bears it out.
import { byCodePoint } from '../base/json/values';
import type { Goal, Step } from './goal';
import { linkOf, orderSteps, origin, sameLink, sameStep, withoutSelfLink } from './history';
import type { LogEvent } from './log';

export interface Snapshot {
  path: string;
  /** The version in the file's name, which a damaged file does not hash to. */
  named: string;
  goal: Goal | undefined;
}

/** What goal.json said of itself at a time when it held a version. */
export interface SeenVersion extends Step {
  /** It had a stamp, or an agent began work toward it. */
  inUse: boolean;
  /** The topic had a snapshot or a members file of it. */
  onRecord: boolean;
}

export interface Records {
  /** goal.json as it is saved. */
  saved: Goal | undefined;
  snapshots: readonly Snapshot[];
  events: readonly LogEvent[];
  /** The versions that have a members file. */
  recorded: readonly string[];
  recordedAt: (version: string) => string;
  /** The versions that findings were gathered under, most used first. */
  gathered: () => readonly string[];
  seenVersions: readonly SeenVersion[];
  inGit: ReadonlyMap<string, Goal>;
  /** What was first committed as goal.json, where there are no other records. */
  committed: Goal | undefined;
}

export interface History {
  /** Oldest first. */
  steps: Step[];
  current: Step | undefined;
  /** Nothing rests on the goal yet, so it may be edited freely. */
  isNew: boolean;
}

export function isOnRecord(
  { snapshots, recorded }: Pick<Records, 'snapshots' | 'recorded'>,
  version: string,
): boolean {
  return recorded.includes(version) || snapshots.some(({ named }) => named === version);
}

export function stepOf(version: string, goal: Goal | undefined): Step {
  // A stale stamp means that the provenance beside it belongs to another version.
  const own = goal && (goal.declaredVersion ?? version) === version;
  return own
    ? withoutSelfLink({ version, supersedes: goal.supersedes, revision: goal.revision })
    : origin(version);
}

/** A valid version under the wrong name is still that version. */
function snapshotStep({ named, goal }: Snapshot): Step {
  return stepOf(
    goal?.declaredVersion && goal.declaredVersion !== named && goal.declaredVersion === goal.id
      ? goal.id
      : named,
    goal,
  );
}

function loggedSteps(events: readonly LogEvent[]): Step[] {
  const minted = events.filter((entry) => entry.event === 'minted');
  return minted.map(({ version, supersedes, revision }) =>
    withoutSelfLink({ version, supersedes, revision }),
  );
}

/** A snapshot that carries a logged version's step is of a version that was given its id in place, after that one. */
function creditedTo(logged: readonly Step[]): (step: Step) => Step {
  const provenance = ({ supersedes, revision }: Step): string => JSON.stringify([supersedes, revision]);
  const minted = new Set(logged.map(({ version }) => version));
  const owners = new Map(
    logged.filter(({ revision }) => revision).map((step) => [provenance(step), step.version]),
  );
  return (step) => {
    const owner = minted.has(step.version) ? undefined : owners.get(provenance(step));
    return owner === undefined ? step : { ...origin(step.version), supersedes: owner };
  };
}

/** The steps that only snapshots tell of, by date. */
function snapshotSteps({ saved, snapshots }: Records, logged: readonly Step[]): Step[] {
  // Of a cycle of snapshots, the ones that goal.json names came last. A tilde sorts after any date.
  const rank = ({ version, revision }: Step): string => {
    if (version === saved?.declaredVersion) return '~~';
    return version === saved?.supersedes ? '~' : (revision?.date ?? '');
  };
  const sorted = snapshots
    .map(snapshotStep)
    .map(creditedTo(logged))
    .sort((a, b) => byCodePoint(rank(a), rank(b)));

  const links = new Set(logged.map(linkOf));
  const steps: Step[] = [];
  for (const step of sorted) {
    if (!links.has(linkOf(step))) steps.push(step);
    links.add(linkOf(step));
  }
  return steps;
}

function recordedSteps(records: Records, head: Step | undefined): Step[] {
  const { events, recorded, recordedAt } = records;
  const logged = loggedSteps(events);
  const linked = orderSteps(logged, snapshotSteps(records, logged));

  // Nothing links these to the rest, so they come from before any version was declared.
  const known = new Set([...linked.map(({ version }) => version), head?.version]);
  const unlinked = recorded
    .filter((version) => !known.has(version))
    .sort((a, b) => byCodePoint(recordedAt(a), recordedAt(b)));
  return [...unlinked.map(origin), ...linked];
}

/** The step that goal.json claims, where its content or some other record shows that there was one. */
function claimedStep({ saved, seenVersions, inGit, recorded, gathered }: Records): Step | undefined {
  const declaredVersion = saved?.declaredVersion;
  if (!declaredVersion) return undefined;
  if (declaredVersion === saved.id || recorded.includes(declaredVersion)) {
    return stepOf(declaredVersion, saved);
  }
  if (inGit.has(declaredVersion)) return stepOf(declaredVersion, inGit.get(declaredVersion));
  const seen = seenVersions.find(({ version }) => version === declaredVersion);
  if (seen) return stepSeen(seen);
  return gathered().includes(declaredVersion) ? stepOf(declaredVersion, saved) : undefined;
}

function stepSeen({ version, supersedes, revision }: SeenVersion): Step {
  return withoutSelfLink({ version, supersedes, revision });
}

function isSuperseded(steps: readonly Step[], version: string): boolean {
  const last = steps.findLastIndex((step) => step.version === version);
  return steps.slice(last + 1).some(({ supersedes }) => supersedes === version);
}

/** The steps whose versions were edited into `head` in place, keeping their provenance. Oldest first. */
function stepsReplacedBy(head: Step, steps: readonly Step[], seen: readonly Step[]): Step[] {
  // A first version's step says nothing, so it could be that of any version after it too.
  if (!head.revision) return head.supersedes === null ? steps.slice(-1) : [];

  const hasSameProvenance = (step: Step): boolean => sameStep({ ...step, version: head.version }, head);
  return [...steps, ...seen].filter((step) => step.version !== head.version && hasSameProvenance(step));
}

/** The steps to add for one that only goal.json tells of. A version restamped in place follows the one that it replaced. */
function stepsFor(head: Step, steps: readonly Step[], seenVersions: readonly SeenVersion[]): Step[] {
  const isKnown = (version: string): boolean => steps.some((step) => step.version === version);
  const again = seenVersions.findIndex(({ version }) => version === head.version);
  const seenBefore = (again < 0 ? seenVersions : seenVersions.slice(0, again)).filter(
    ({ inUse, version }) => inUse && !isKnown(version),
  );

  const replaced = stepsReplacedBy(head, steps, seenBefore.map(stepSeen));
  if (replaced.length === 0) {
    const { supersedes } = head;
    return supersedes === null || isKnown(supersedes) ? [head] : [origin(supersedes), head];
  }
  if (isKnown(head.version)) return [];

  const chained = [...replaced, head].map((step, at) =>
    at === 0 ? step : { ...origin(step.version), supersedes: replaced[at - 1]?.version ?? null },
  );
  return chained.filter(({ version }) => !isKnown(version));
}

function isRecorded(head: Step, steps: readonly Step[]): boolean {
  const same = steps.filter(
    (step) => sameLink(step, head) || (head.supersedes === null && step.version === head.version),
  );
  const isReturn = head.supersedes === steps.at(-1)?.version && !same.some((step) => sameStep(step, head));
  return same.length > 0 && !isReturn;
}

/** An overwritten goal.json may have been the only file to tell of the last step. */
function overwrittenStep(records: Records, steps: readonly Step[]): Step | undefined {
  const seen = records.seenVersions.at(-1);
  if (!seen?.inUse || steps.some(({ version }) => version === records.saved?.id)) return undefined;
  // Where a version's records went and those before it stayed, the topic was put back, as by a checkout.
  const wasUndone = steps.length > 0 && seen.onRecord && !isOnRecord(records, seen.version);
  return !wasUndone && seen.supersedes === (steps.at(-1)?.version ?? null) ? stepSeen(seen) : undefined;
}

/** With no other record, a first version that was in use is what any other content must follow. */
function firstStepInUse({ seenVersions, committed }: Records): Step | undefined {
  if (committed) return stepOf(committed.id, committed);

  const seen = seenVersions.find(({ inUse, supersedes }) => inUse && supersedes === null);
  return seen && stepSeen(seen);
}

/** For a folder with no records, where only findings or git can show that this content replaced another. */
function unrecordedHistory({ saved, seenVersions, gathered, committed }: Records): History {
  const used = gathered();
  const gatheredUnder = saved && used.includes(saved.id) ? saved.id : used[0];
  const speaksForItself = saved && saved.declaredVersion === undefined;
  const presumed = speaksForItself ? saved.id : (seenVersions.at(-1)?.version ?? saved?.declaredVersion);
  const version = gatheredUnder ?? committed?.id ?? presumed;

  const isNew = used.length === 0 && !committed && !saved?.declaredVersion;
  if (version === undefined) return { steps: [], current: undefined, isNew };

  const step = version === saved?.declaredVersion ? stepOf(version, saved) : origin(version);
  return { steps: [step], current: step, isNew };
}

/** The parents of merges, unless they have been current again since. */
function mergedAway(events: readonly LogEvent[]): Set<string> {
  const versions = new Set<string>();
  for (const entry of events) {
    if (entry.event === 'merged') entry.parents.forEach((parent) => versions.add(parent));
    if (entry.event === 'merged' || entry.event === 'minted') versions.delete(entry.version);
  }
  return versions;
}

/** After a merge there are several tips, and goal.json chooses among them. */
function currentStepOf(
  { saved, events }: Records,
  steps: readonly Step[],
  head: Step | undefined,
): Step | undefined {
  const merged = mergedAway(events);
  const isTip = (version: string | undefined): boolean =>
    version !== undefined &&
    steps.some((step) => step.version === version) &&
    !merged.has(version) &&
    !isSuperseded(steps, version);

  const tip = [saved?.id, head?.version, saved?.declaredVersion].find(isTip);
  return (
    steps.findLast(({ version }) => version === tip) ?? steps.findLast(({ version }) => !merged.has(version))
  );
}

export function historyOf(records: Records): History {
  const claimed = claimedStep(records);
  let steps = recordedSteps(records, claimed);
  const head = claimed ?? overwrittenStep(records, steps);

  const first = firstStepInUse(records);
  const claimsToBeFirst = claimed?.supersedes === null && !claimed.revision;
  if (steps.length === 0 && first && claimsToBeFirst) steps = [first];
  if (head && !isRecorded(head, steps)) steps = [...steps, ...stepsFor(head, steps, records.seenVersions)];

  if (steps.length === 0) return unrecordedHistory(records);
  return { steps, current: currentStepOf(records, steps, head), isNew: false };
}
