// Membership of a topic's versions, computed now. Only where content is lost does the record stand in.
import { isMember, type Corpus, type Membership, type Selection } from '../goal/corpus';
import type { Finding } from '../goal/finding';
import type { Goal } from '../goal/goal';
import { readMembership } from '../goal/members-file';
import type { Counts } from '../shared/results';
import { keptGoal } from './kept';
import type { Topic } from './topic';

const NONE: readonly string[] = [];

/** The version whose members file holds another's exclusions: its own, or else the nearest one before it. */
function excludingVersion(topic: Topic, version: string): string | undefined {
  const chain = new Set([version]);
  for (const link of chain) {
    if (topic.recorded.includes(link)) return link;
    chain.add(topic.lineage.step(link)?.supersedes ?? link);
  }
  return undefined;
}

export function exclusionsOf(topic: Topic, version: string): readonly string[] {
  const holder = excludingVersion(topic, version);
  return (holder && topic.membersFile(holder)?.excluded) || NONE;
}

/** Why a version's membership cannot be known, however long one waits. */
export function obstacleTo(topic: Topic, version: string): string | undefined {
  if (topic.config?.fault)
    return `${topic.paths.shown(topic.config.path)} is unreadable: ${topic.config.fault}`;
  if (topic.index.fault) return `findings/ is unreadable: ${topic.index.fault}.`;
  const holder = excludingVersion(topic, version);
  const fault = holder && topic.membersFile(holder)?.fault;
  return holder && fault
    ? `${topic.paths.shown(topic.paths.members(holder))} is unreadable: ${fault}`
    : undefined;
}

/** A version's content, from wherever it can be had without running git. */
export function contentOf(topic: Topic, version: string): Goal | undefined {
  return topic.held(version)?.goal ?? keptGoal(topic.workspace, version);
}

export function selectionOf(topic: Topic, version: string): Selection | undefined {
  const goal = contentOf(topic, version);
  return goal && { dimensions: goal.dimensions, excluded: exclusionsOf(topic, version) };
}

/** What a goal's text selects. A draft carries its base's exclusions, and keeps any that it had before. */
export function selectionOfText(topic: Topic, goal: Goal, base = topic.lineage.baseOfDraft(goal)): Selection {
  const [own, carried] = [
    exclusionsOf(topic, goal.id),
    base === undefined ? NONE : exclusionsOf(topic, base),
  ];
  const excluded =
    own.length === 0
      ? carried
      : carried.length === 0
        ? own
        : (topic.corpus?.distinct([...own, ...carried]) ?? own);
  return { dimensions: goal.dimensions, excluded };
}

export function recordedMembership(topic: Topic, version: string): Membership | undefined {
  return topic.membersFile(version)?.fault
    ? undefined
    : topic.workspace.files.read(topic.paths.members(version), readMembership);
}

export function countsOf(topic: Topic, version: string): Counts | undefined {
  return topic.workspace.derive(`counts ${version} ${topic.folder}`, () => {
    const selection = selectionOf(topic, version);
    if (obstacleTo(topic, version)) return undefined;
    if (selection) return topic.corpus?.counts(selection);
    const record = recordedMembership(topic, version);
    if (!record) return undefined;
    const { members, stale, excluded, gap_dimensions: gap } = record;
    return {
      members: members.length,
      carry: members.length - stale.length,
      stale: stale.length,
      excluded: excluded.length,
      gap,
      recorded: true,
    };
  });
}

export interface Verdict {
  /** Undefined where nothing says either way. */
  member: boolean | undefined;
  reason: string;
}

/** A function that says whether a finding serves a version, and why. */
export function judgeFor(topic: Topic, corpus: Corpus, version: string): (finding: Finding) => Verdict {
  return topic.workspace.derive(`judge ${version} ${topic.folder}`, () => {
    const selection = selectionOf(topic, version);
    if (obstacleTo(topic, version))
      return () => ({ member: undefined, reason: 'its members file is unreadable' });
    if (selection) return (finding: Finding) => verdictOn(corpus, finding, selection);
    const record = recordedMembership(topic, version);
    if (!record)
      return () => ({ member: undefined, reason: 'its content is lost and no membership was recorded' });
    const members = new Set(record.members.map((id) => corpus.currentId(id)));
    return ({ id }: Finding) => ({ member: members.has(id), reason: 'as recorded; its content is lost' });
  });
}

function verdictOn(corpus: Corpus, finding: Finding, selection: Selection): Verdict {
  const standing = corpus.standing(finding, selection);
  let reason = `has ${finding.dimension}; ${standing === 'carry' ? 'fresh' : 'stale'}`;
  if (!isMember(standing))
    reason = standing === 'outside' ? `lacks the ${finding.dimension} dimension` : standing;
  return { member: isMember(standing), reason };
}
