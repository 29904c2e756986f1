// What a mistyped word was probably meant to be.
import { distance } from 'fastest-levenshtein';

/** Two edits cover swapped letters; in a very short word they would match anything. */
function editsAllowedIn({ length }: string): number {
  if (length <= 2) return 0;
  if (length === 3) return 1;
  return Math.max(2, Math.floor(length / 8));
}

/** The candidate that a word is most likely a mistyping of, if any is near enough. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.trim().toLowerCase();
  let allowed = editsAllowedIn(typed);
  let best: string | undefined;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > allowed) continue;
    const edits = distance(typed, candidate.toLowerCase());
    if (edits > allowed) continue;
    best = candidate;
    allowed = edits - 1;
  }
  return best;
}

/** The name without the stray spaces, capitals or full-width letters that keep it from its pattern. */
export function normalizeName(typed: string, pattern: RegExp): string | undefined {
  const plain = typed.normalize('NFKC').trim();
  return [plain, plain.toLowerCase().replace(/\s+/g, '-')].find((option) => pattern.test(option));
}

export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean ${JSON.stringify(suggestion)}?`;
}

/** `base`, or the first of `base-2`, `base-3`… that is free. */
export function unusedName(base: string, taken: (name: string) => boolean): string {
  let name = base;
  for (let n = 2; taken(name); n++) name = `${base}-${n}`;
  return name;
}
