import { join } from 'node:path';
import type { Corpus, Membership } from '../goal/corpus';
import type { ArgumentsOf } from '../shared/operations';
import type { Standing } from '../shared/results';
import { exclusionsOf, recordedMembership, selectionOf, selectionOfText } from '../workspace/membership';
import { findVersion, lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { countsLine, deltaSections, rowOf, section, statusOf, titleIn, unreadableWarnings } from './reports';
import { requireCorpus, requireCurrent, requireGoal, requireVersion } from './require';

/** Computed from the version's own content, wherever that is found; else as it was recorded. */
export async function membershipAt(
  topic: Topic,
  corpus: Corpus,
  version: string,
): Promise<{ membership: Membership; recorded: boolean } | undefined> {
  const found = await findVersion(topic, version);
  const membership = found
    ? corpus.membership({ dimensions: found.goal.dimensions, excluded: exclusionsOf(topic, version) })
    : recordedMembership(topic, version);
  return membership && { membership, recorded: !found };
}

export async function status(topic: Topic, { at }: ArgumentsOf<'status'>): Promise<Outcome<'status'>> {
  const goal = at === undefined ? requireGoal(topic) : undefined;
  if (goal?.dimensions.length === 0)
    throw new Refusal('goal.json is not a valid goal: it has no dimensions.');
  const version = goal?.id ?? requireVersion(topic, at ?? '');
  const base = goal && topic.lineage.baseOfDraft(goal);
  const corpus = requireCorpus(topic, [version, base ?? version]);
  const known = goal
    ? { membership: corpus.membership(selectionOfText(topic, goal)), recorded: false }
    : await membershipAt(topic, corpus, version);
  if (!known) throw new Refusal(`${lostInWords(topic, version)} No membership was recorded for it either.`);
  const result = {
    ...statusOf(topic, version, known.membership),
    recorded: known.recorded,
    draft_of: base ?? null,
  };
  const state = base
    ? `draft of ${base}`
    : known.recorded
      ? 'as recorded; its content is lost'
      : version === topic.lineage.current
        ? 'current'
        : 'superseded';
  return {
    result,
    report: [
      `${topic.name}: ${topic.lineage.label(version)}, ${state}`,
      countsLine(result),
      ...deltaSections(corpus, result),
      ...section('Excluded', result.excluded, titleIn(corpus)),
    ],
    warnings: unreadableWarnings(topic, result),
  };
}

/** Every finding with its standing in one version, for lists and pickers. */
export function findings(topic: Topic, { at, archived }: ArgumentsOf<'findings'>): Outcome<'findings'> {
  const version = at === undefined ? requireCurrent(topic) : requireVersion(topic, at);
  const corpus = requireCorpus(topic, [version]);
  if (archived) {
    const shelved =
      topic.workspace.index(topic.paths.archive).corpus(corpus.freshness, corpus.now)?.findings ?? [];
    return {
      result: {
        rows: shelved.map((finding) =>
          rowOf(corpus, finding, join(topic.paths.archive, finding.name), 'archived'),
        ),
      },
      report: [],
    };
  }
  const selection = selectionOf(topic, version);
  const record = selection ? undefined : recordedMembership(topic, version);
  const recorded = new Map<string, Standing>();
  for (const [ids, standing] of [
    [record?.members, 'carry'],
    [record?.stale, 'reverify'],
    [record?.excluded, 'excluded'],
  ] as const) {
    for (const id of ids ?? []) recorded.set(corpus.currentId(id), standing);
  }
  const rows = corpus.findings.map((finding) =>
    rowOf(
      corpus,
      finding,
      topic.pathOf(finding),
      selection ? corpus.standing(finding, selection) : (recorded.get(finding.id) ?? 'outside'),
    ),
  );
  return { result: { rows }, report: [] };
}
