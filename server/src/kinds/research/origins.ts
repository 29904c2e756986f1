// Records in a finding the version that it was gathered under. The command calls this stamping.
import { revise, set } from '../../base/json/edits';
import { planWrite, type Change } from '../../base/write/changes';
import type { RunRecord } from '../../goal/run-record';
import { listed } from '../../protocol/text';
import type { Corpus } from './corpus';
import { GATHERED_UNDER, type Finding } from './finding';
import { requireSavedText } from './require';
import type { Topic } from './topic';

/** The findings with no origin whose ids were not there before. A file's name says nothing: it may be reused. */
export function newSince(corpus: Corpus, known: Iterable<string>): Finding[] {
  const old = new Set(known);
  return corpus.findings.filter(
    ({ id, aliases, gatheredUnder }) =>
      gatheredUnder === undefined && ![id, ...aliases].some((name) => old.has(name)),
  );
}

export function idsIn(topic: Topic): string[] {
  return topic.everyFinding.map(({ id }) => id);
}

export function planOrigins(topic: Topic, unstamped: readonly Finding[], version: string): Change[] {
  return unstamped.flatMap((finding) => {
    const document = requireSavedText(topic, topic.pathOf(finding), finding);
    return planWrite(
      topic.pathOf(finding),
      document,
      revise(document, (current) => set(current, GATHERED_UNDER, version)).source,
    );
  });
}

/**
 * Who wrote a finding is never known. While the goal stood still, that does not matter to its origin. Once the goal
 * has moved, a later finding is the run's only if it fills a gap that the run was given.
 */
export function newDuringRun(
  topic: Topic,
  corpus: Corpus,
  run: RunRecord,
): { ofRun: Finding[]; unsure: Finding[] } {
  const movedAt =
    topic.lineage.current === run.version ? Infinity : topic.workspace.host.fileRevisionOf(topic.paths.goal);
  const isOfRun = ({ fileRevision, dimension }: Finding): boolean =>
    fileRevision < movedAt || run.gap_dimensions.includes(dimension);
  const added = newSince(corpus, run.known);
  return { ofRun: added.filter(isOfRun), unsure: added.filter((finding) => !isOfRun(finding)) };
}

export function unsureOriginWarnings(unsure: readonly Finding[]): string[] {
  if (unsure.length === 0) return [];
  const names = listed(unsure.map(({ name }) => name));
  return [
    `Not stamped, since they came after the goal changed and may not be the run's: ${names}. Give each its version with \`goalpost stamp --under\`.`,
  ];
}
