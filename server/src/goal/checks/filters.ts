// The filters of a counted check: matching findings against them, and words in them that must be mistakes.
import { closest, didYouMean } from '../../base/json/suggest';
import { CITATION_TYPES, VERDICTS } from '../../protocol/operations';
import { listed, quote } from '../../protocol/text';

export const LIST_FILTERS = {
  '--dimension': 'dimension',
  '--verdict': 'verdict',
  '--tag': 'tag',
  '--citation-type': 'citationType',
  '--matching': 'matching',
} as const;
type ListFilter = (typeof LIST_FILTERS)[keyof typeof LIST_FILTERS];

/** Different filters must all hold, and a list means any of its values. */
export type Filters = { [Name in ListFilter]?: readonly string[] | undefined } & {
  fresh?: boolean | undefined;
};

/** A word that cannot be what its author meant. */
export interface FilterError {
  word: string;
  message: string;
  meant?: string | undefined;
  /** The word is an entry of `dimensions`, and the check is right. */
  isInDimensions?: boolean;
}

export function unknownWordError(word: string, what: string, known: readonly string[]): FilterError {
  const meant = closest(word, known);
  return {
    word,
    meant,
    message: `${quote(word)} is not ${what}.${didYouMean(meant) || ` Use one of ${listed(known, 12)}.`}`,
  };
}

/** Values that could only ever count nothing. */
export function filterErrorsIn(
  { dimension = [], verdict = [], citationType = [], matching = [] }: Filters,
  dimensions: readonly string[],
): FilterError[] {
  const unknown = (words: readonly string[], what: string, known: readonly string[]): FilterError[] =>
    words.filter((word) => !known.includes(word)).map((word) => unknownWordError(word, what, known));
  return [
    ...unknown(dimension, 'a dimension of the goal', dimensions),
    ...unknown(
      verdict,
      'a verdict that a member can have',
      VERDICTS.filter((each) => each !== 'falsified'),
    ),
    ...unknown(
      citationType.filter((type) => !type.includes(':')),
      'a citation type',
      CITATION_TYPES,
    ),
    ...matching
      .filter((text) => text.trim() === '')
      .map((word) => ({ word, message: '--matching needs some text.' })),
  ];
}

/** Whether `narrow` can only ever count findings that `wide` counts. */
export function isWithinFilters(narrow: Filters, wide: Filters): boolean {
  return (
    (!wide.fresh || narrow.fresh === true) &&
    Object.values(LIST_FILTERS).every(
      (name) => !wide[name] || narrow[name]?.every((value) => wide[name]?.includes(value)) === true,
    )
  );
}
