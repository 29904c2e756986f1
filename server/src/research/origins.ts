// Records in a finding the version that it was gathered under. The command calls this stamping.
import { revise, set } from '../json/edits';
import { planWrite, type Change } from '../write/changes';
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
