// Which step of one version of a plan is which step of the next.
import type { StepChanges } from '../../../protocol/steps';
import { hasStableKeys, type TaskPlan, withWords, type WordedStep } from './plan';

export interface Matching {
  /** Each later step, with the earlier one that it is. */
  pairs: { now: WordedStep; was: WordedStep | undefined }[];
  dropped: WordedStep[];
}

/** The share of their words that two steps of a checklist must have in common to be one. */
const LEAST_SHARED = 0.5;

function vocabularyOf({ title, acceptance }: WordedStep): Set<string> {
  return new Set(
    [title, ...acceptance]
      .join(' ')
      .toLowerCase()
      .match(/\p{Ideographic}|[\p{L}\p{M}\p{N}]+/gu),
  );
}

function findAlike(step: WordedStep, others: Iterable<WordedStep>): WordedStep | undefined {
  const words = vocabularyOf(step);
  let best: { other: WordedStep; share: number } | undefined;
  for (const other of others) {
    const theirs = vocabularyOf(other);
    const share = [...theirs].filter((word) => words.has(word)).length / new Set([...words, ...theirs]).size;
    if (share >= LEAST_SHARED && share > (best?.share ?? 0)) best = { other, share };
  }
  return best?.other;
}

/** By the same words first; then by key or, in a checklist, by likeness; and by title. */
export function matchSteps(before: TaskPlan | undefined, after: TaskPlan | undefined): Matching {
  const left = new Set(withWords(before?.steps ?? []));
  const pairs: Matching['pairs'] = withWords(after?.steps ?? []).map((now) => ({ now, was: undefined }));
  const pairBy = (find: (step: WordedStep) => WordedStep | undefined): void => {
    for (const pair of pairs.filter(({ was }) => !was)) {
      const found = find(pair.now);
      if (found && left.delete(found)) pair.was = found;
    }
  };
  const pairByField = (field: 'words' | 'key' | 'title'): void => {
    const byField = new Map([...left].map((step) => [step[field], step]));
    pairBy((step) => byField.get(step[field]));
  };

  const hasKeys = [before, after].every((plan) => plan && hasStableKeys(plan));
  pairByField('words');
  if (hasKeys) pairByField('key');
  pairByField('title');
  if (!hasKeys) pairBy((step) => findAlike(step, left));
  return { pairs, dropped: [...left] };
}

export function fateOf({ now, was }: Matching['pairs'][number]): Exclude<keyof StepChanges, 'drop'> {
  if (!was) return 'gap';
  return was.words === now.words ? 'carry' : 'reverify';
}

export function changesIn({ pairs, dropped }: Matching): StepChanges {
  const keysOf = (fate: keyof StepChanges): string[] =>
    pairs.filter((pair) => fateOf(pair) === fate).map(({ now }) => now.key);
  return {
    carry: keysOf('carry'),
    reverify: keysOf('reverify'),
    gap: keysOf('gap'),
    drop: dropped.map(({ key }) => key),
  };
}
