// The members of a version: as they stand, against another version's, and as a new one records them.
import { section } from '../../core/sections';
import type { Addition, Findings, MemberChanges, MemberChoices } from '../../goal/findings';
import type { Goal } from '../../goal/goal';
import { baseOfDraft } from '../../goal/goal-state';
import { kindOf } from '../../goal/kind';
import type { LogEvent } from '../../goal/log';
import { requireCurrent } from '../../goal/require';
import { contentOf, lostInWords } from '../../goal/versions';
import { Refusal } from '../../protocol/refusal';
import { isMember, type FindingRow } from '../../protocol/results';
import { count } from '../../protocol/text';
import type { Corpus, Selection } from './corpus';
import {
  exclusionOf,
  exclusionsOf,
  loggedDecisions,
  withExclusions,
  withoutExclusions,
  type Exclusions,
} from './exclusions';
import { outdatedHarnessFiles } from './harness';
import { exclusionsOfText, membershipOf, membershipOfText, recordedMembership } from './membership';
import { countsLines, deltaSections, excludedSection } from './membership-text';
import { planMembershipRecords } from './recording';
import { requireCorpus, requireFinding } from './require';
import { rowOf, statusOf, titleIn } from './rows';
import type { Topic } from './topic';

export function statusOfMembers(
  topic: Topic,
  version: string,
  typed: Goal | undefined,
): ReturnType<Findings['status']> {
  if (kindOf(topic, typed ?? contentOf(topic, version)).schema !== 'goal') return undefined;
  if (typed?.dimensions.length === 0) {
    throw new Refusal('goal.json is not a valid goal: it has no dimensions.');
  }

  const corpus = requireCorpus(topic, [version, (typed && baseOfDraft(topic.lineage, typed)) ?? version]);
  const known = typed ? membershipOfText(topic, corpus, typed) : membershipOf(topic, corpus, version);
  if (!known) throw new Refusal(`${lostInWords(topic, version)} No membership was recorded for it either.`);

  const { membership, recorded, archived } = known;
  const then = recordedMembership(topic, version)?.members ?? null;
  const differs = then && !typed && !corpus.sameFindings(then, membership.members);

  return {
    fields: { ...statusOf(topic, version, membership), recorded, recorded_members: then, archived },
    counts: [
      ...countsLines(membership),
      ...(differs ? [`When it was last recorded it had ${count(then.length, 'member')}.`] : []),
    ],
    sections: [
      ...deltaSections(corpus, membership),
      ...section('Archived', archived, titleIn(topic)),
      ...excludedSection(topic, typed ? exclusionsOfText(topic, typed) : exclusionsOf(topic, version)),
    ],
  };
}

export function compareMembers(
  topic: Topic,
  before: Goal,
  after: Goal,
  isDraft: boolean,
): Addition<MemberChanges> {
  const corpus = requireCorpus(topic, [before.id, after.id]);
  const was = membershipOf(topic, corpus, before.id) ?? membershipOfText(topic, corpus, before);
  const now =
    (isDraft ? undefined : membershipOf(topic, corpus, after.id)) ?? membershipOfText(topic, corpus, after);

  const had = [...was.membership.members, ...was.archived];
  const has = [...now.membership.members, ...now.archived];
  const entering = corpus.without(has, had);
  const leaving = corpus.without(had, has);
  const { stale, gap_dimensions } = now.membership;
  const title = (id: string): string => `${titleIn(topic)(id)}${corpus.find(id) ? '' : ' (archived)'}`;

  return {
    fields: { entering, leaving, stale, gap_dimensions },
    counts: [
      ...countsLines(was.membership).map((line) => `before: ${line}`),
      ...countsLines(now.membership).map((line) => `after:  ${line}`),
    ],
    sections: [
      ...section('Findings that enter', entering, title),
      ...section('Findings that leave', leaving, title),
      ...section('Dimensions to research', gap_dimensions),
    ],
  };
}

function previewRows(topic: Topic, corpus: Corpus, selection: Selection, dropped: Set<string>): FindingRow[] {
  return corpus.findings.flatMap((finding) => {
    const row = rowOf(corpus, finding, topic.pathOf(finding), corpus.statusOf(finding, selection));
    if (row.standing !== 'excluded') return isMember(row.standing) || dropped.has(finding.id) ? [row] : [];
    const carried = exclusionOf(topic, requireCurrent(topic), finding.id);
    return [
      {
        ...row,
        note: carried
          ? (carried.reason ?? 'exclusion carried forward')
          : 'excluded when this version was last current',
      },
    ];
  });
}

/** Those that the draft carries, with the ones that were asked for added and lifted. */
function exclusionsFor(topic: Topic, draft: Goal, { exclude = [], include = [] }: MemberChoices): Exclusions {
  const added = exclude.map((name) => [requireFinding(topic, name).id, undefined] as const);
  return withoutExclusions(topic, withExclusions(topic, exclusionsOfText(topic, draft), added), include);
}

export function planMembersOfDraft(
  topic: Topic,
  draft: Goal,
  base: string,
  events: LogEvent[],
  choices: MemberChoices,
): ReturnType<Findings['planMint']> {
  const corpus = requireCorpus(topic, topic.recorded);
  const exclusions = exclusionsFor(topic, draft, choices);
  const { membership, changes, warnings } = planMembershipRecords(topic, { goal: draft, exclusions, events });
  const dropped = corpus.without(
    membershipOf(topic, corpus, base)?.membership.members ?? [],
    membership.members,
  );
  const selection = { dimensions: draft.dimensions, excluded: membership.excluded };

  return {
    fields: {
      ...statusOf(topic, draft.id, membership),
      dropped,
      ...(choices.preview && { rows: previewRows(topic, corpus, selection, new Set(dropped)) }),
    },
    counts: countsLines(membership).map((line) => `${line}; ${dropped.length} drop`),
    sections: [
      ...deltaSections(corpus, membership),
      ...section('Dropped from this version, and kept on disk', dropped, titleIn(topic)),
      ...excludedSection(topic, exclusions),
    ],
    warnings: [...warnings, ...(choices.preview ? [] : outdatedHarnessFiles(topic))],
    changes,
  };
}

/** What either parent excludes stays out, unless the log has since taken it back in. */
export function planMembersOfMerge(
  topic: Topic,
  goal: Goal,
  parents: string[],
  events: LogEvent[],
): ReturnType<Findings['planMerge']> {
  const lifted = [...loggedDecisions(topic, '').values()]
    .filter(({ event }) => event === 'included')
    .map(({ finding }) => finding);
  const versions = [...parents, topic.lineage.current ?? []].flat();
  const either = versions.flatMap((version) => [...exclusionsOf(topic, version)]);
  const exclusions = withoutExclusions(topic, withExclusions(topic, new Map(), either), lifted);
  const { membership, ...record } = planMembershipRecords(topic, { goal, exclusions, events });

  return {
    ...record,
    fields: statusOf(topic, goal.id, membership),
    counts: countsLines(membership),
    sections: [],
  };
}
