// Membership of a topic's versions, computed now. Only where content is lost does the record stand in.
import type { Goal } from '../../goal/goal';
import { contentOf } from '../../goal/versions';
import { isMember, type Counts, type MembershipStatus } from '../../protocol/results';
import { selectionWith } from './claims';
import type { Corpus, Membership, Selection } from './corpus';
import { excludingVersions, exclusionsOf, withExclusions, type Exclusions } from './exclusions';
import type { Finding } from './finding';
import { readMembership } from './members-file';
import type { Topic } from './topic';

export interface MembershipBlocker {
  file: string;
  cause: string;
}

/** What keeps a version's membership from being known, however long one waits. */
export function membershipBlocker(topic: Topic, version: string): MembershipBlocker | undefined {
  return topic.derive(`obstacle ${version}`, () => {
    const { paths, config, index, workspace } = topic;
    const folderFault = (cause: string | undefined): string | undefined => cause && `${cause}.`;
    const faults: [string, string | undefined][] = [
      [config?.path ?? '', config?.fault],
      [paths.findings, folderFault(index.fault)],
      [paths.goals, folderFault(workspace.files.listingFault(paths.goals))],
      ...excludingVersions(topic, version).map((holder): [string, string | undefined] => [
        paths.members(holder),
        topic.membersFile(holder)?.fault,
      ]),
    ];
    for (const [path, cause] of faults) if (cause) return { file: paths.shown(path), cause };
    return undefined;
  });
}

export function selectionOf(topic: Topic, version: string): Selection | undefined {
  return topic.derive(`selection ${version}`, () => {
    const goal = contentOf(topic, version);
    return goal && selectionWith(topic, goal, [...exclusionsOf(topic, version).keys()]);
  });
}

/** A draft carries the current version's exclusions, and takes up again any that it had before. */
export function exclusionsOfText(topic: Topic, { id }: Goal): Exclusions {
  const { lineage } = topic;
  const carried = exclusionsOf(topic, lineage.current ?? id);
  return lineage.has(id) && id !== lineage.current
    ? withExclusions(topic, exclusionsOf(topic, id), carried)
    : carried;
}

export function selectionOfText(topic: Topic, goal: Goal): Selection {
  const excluded = topic.derive(`excluded ${topic.lineage.has(goal.id) && goal.id}`, () => [
    ...exclusionsOfText(topic, goal).keys(),
  ]);
  return selectionWith(topic, goal, excluded);
}

export function recordedMembership(topic: Topic, version: string): Membership | undefined {
  return topic.membersFile(version)?.fault
    ? undefined
    : topic.workspace.files.read(topic.paths.members(version), readMembership);
}

/** The findings in archive/ that would be members. */
export function archivedMembers({ archive, corpus }: Topic, selection: Selection): Finding[] {
  return (
    archive?.findings.filter(
      (finding) => !corpus?.find(finding.id) && isMember(archive.statusOf(finding, selection)),
    ) ?? []
  );
}

/** An archived finding leaves no gap in the past. The current version's gaps are work, so they stay. */
function gapsOf(topic: Topic, version: string, gaps: string[], archived: readonly Finding[]): string[] {
  return version === topic.lineage.current
    ? gaps
    : gaps.filter((gap) => !archived.some(({ dimension }) => dimension === gap));
}

export interface KnownMembership {
  membership: Membership;
  archived: string[];
  /** The version's content is lost, so this is its members file. */
  recorded: boolean;
}

/** Of goal.json as it is written, whether or not that is a version. */
export function membershipOfText(topic: Topic, corpus: Corpus, goal: Goal): KnownMembership {
  const selection = selectionOfText(topic, goal);
  return {
    membership: corpus.membership(selection),
    archived: archivedMembers(topic, selection).map(({ id }) => id),
    recorded: false,
  };
}

export function membershipOf(topic: Topic, corpus: Corpus, version: string): KnownMembership | undefined {
  const selection = selectionOf(topic, version);
  const membership = selection ? corpus.membership(selection) : recordedMembership(topic, version);
  const archived = selection ? archivedMembers(topic, selection) : [];
  return (
    membership && {
      membership: {
        ...membership,
        gap_dimensions: gapsOf(topic, version, membership.gap_dimensions, archived),
      },
      archived: archived.map(({ id }) => id),
      recorded: !selection,
    }
  );
}

export function countsOf(topic: Topic, version: string): Counts | undefined {
  return topic.derive(`counts ${version}`, () => {
    const selection = selectionOf(topic, version);
    if (membershipBlocker(topic, version)) return undefined;
    if (selection) {
      const counts = topic.corpus?.counts(selection);
      const archived = archivedMembers(topic, selection);
      return (
        counts && { ...counts, archived: archived.length, gap: gapsOf(topic, version, counts.gap, archived) }
      );
    }
    const record = recordedMembership(topic, version);
    if (!record) return undefined;
    const { members, stale, excluded, gap_dimensions: gap } = record;
    return {
      members: members.length,
      carry: members.length - stale.length,
      stale: stale.length,
      excluded: excluded.length,
      gap,
      archived: 0,
      recorded: true,
    };
  });
}

/** A function that gives the status in one version of a finding in findings/. Undefined where nothing says. */
export function membershipStatusesIn(
  topic: Topic,
  version: string,
): ((finding: Finding) => MembershipStatus) | undefined {
  return topic.derive(`standings ${version}`, () => {
    const { corpus } = topic;
    const selection = selectionOf(topic, version);
    if (!corpus || membershipBlocker(topic, version)) return undefined;
    // The corpus knows an id by its first file, and exclusions are looked up by that.
    if (selection) {
      return (finding: Finding) => corpus.statusOf(corpus.find(finding.id) ?? finding, selection);
    }
    const record = recordedMembership(topic, version);
    const marked = (ids: string[], status: MembershipStatus): [string, MembershipStatus][] =>
      ids.map((id) => [topic.currentId(id), status]);
    const recorded =
      record &&
      new Map([
        ...marked(record.members, 'carry'),
        ...marked(record.stale, 'reverify'),
        ...marked(record.excluded, 'excluded'),
      ]);
    return recorded && (({ id }: Finding) => recorded.get(id) ?? 'outside');
  });
}

/** A goal's version need not be a known one: a draft is decided as it would be once minted. */
export function selectionFor(topic: Topic, goal: Goal, past: boolean): Selection {
  return (past ? selectionOf(topic, goal.id) : undefined) ?? selectionOfText(topic, goal);
}
