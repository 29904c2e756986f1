// A counted check: how many of a version's members pass some filters. No process runs.
import parseShell from 'shell-quote/parse';
import { CURLY_QUOTES, hasCurlyQuotes } from '../../base/shell/curly-quotes';
import { holds, implies, splitExpectation, type Expectation } from '../../base/shell/expectation';
import type { CheckState } from '../../protocol/proof';
import { isWithinFilters, LIST_FILTERS, unknownWordError, type FilterError, type Filters } from './filters';

export interface CountedMethod {
  kind: 'counted';
  topic: string | undefined;
  filters: Filters;
  errors: FilterError[];
  expectation: Expectation;
}

const COUNT = /^goalpost\s+count(?:\s|$)/;
const FLAGS = [...Object.keys(LIST_FILTERS), '--fresh'];

/** It starts as a counted check does, and so was probably meant to be one. */
export function looksCounted(verify: string): boolean {
  return COUNT.test(verify.trim());
}

/** Undefined where a shell would do more than split the line into words. */
function wordsOf(command: string): string[] | undefined {
  if (/[`$\n]/.test(command.replace(/'[^']*'|\\./g, ''))) return undefined;
  const words = parseShell(command);
  return words.every((word) => typeof word === 'string') ? words : undefined;
}

/** Undefined for a line that only a shell can decide. */
export function parseCount(command: string, expectation: Expectation): CountedMethod | undefined {
  const words = expectation.of === 'prints' && COUNT.test(command) ? wordsOf(command)?.slice(2) : undefined;
  if (!words) return undefined;

  const method: CountedMethod = { kind: 'counted', topic: undefined, filters: {}, errors: [], expectation };
  if (hasCurlyQuotes(command)) return { ...method, errors: [{ word: '', message: CURLY_QUOTES }] };

  const { filters, errors } = method;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, flag = word, joined] = /^(--[^=]+)=([^]*)$/.exec(word) ?? [];
    const name = Object.entries(LIST_FILTERS).find(([known]) => known === flag)?.[1];
    if (name) {
      const value = joined ?? words.shift();
      if (value === undefined) errors.push({ word, message: `${flag} needs a value.` });
      else filters[name] = [...(filters[name] ?? []), value];
    } else if (word === '--fresh') {
      filters.fresh = true;
    } else if (method.topic === undefined && !/^[-–—]/.test(word)) {
      method.topic = word;
    } else {
      // What follows a word that is not understood cannot be read either.
      return { ...method, errors: [unknownWordError(flag, 'a filter', FLAGS)] };
    }
  }
  return method;
}

/** Counting fewer findings is stricter toward a floor, and looser toward a ceiling. */
export function isCountAsStrict(now: CountedMethod, was: CountedMethod): boolean {
  const isCeiling = was.expectation.comparator.startsWith('<');
  const isFloor = was.expectation.comparator.startsWith('>');
  return (
    implies(now.expectation, was.expectation, true) &&
    (isCeiling || isWithinFilters(now.filters, was.filters)) &&
    (isFloor || isWithinFilters(was.filters, now.filters))
  );
}

/** Whether a receipt's status is what the findings that it lists give. */
export function countFollowsFromEvidence({ verify, status, observed, findings }: CheckState): boolean {
  const expectation = splitExpectation(verify)?.expectation;
  const listedCount = new Set(findings).size;
  return (
    expectation !== undefined &&
    observed === listedCount &&
    holds(expectation, listedCount) === (status === 'met')
  );
}
