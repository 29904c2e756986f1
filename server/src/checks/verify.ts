// A check has no spare key, so its kind comes from how `verify` is written.
import parseShell from 'shell-quote/parse';
import type { CheckText } from '../protocol/proof';
import type { Comparator, Expectation } from './expectation';
import { LIST_FILTERS, unknownWordError, type FilterError, type Filters } from './filters';

export type Method =
  | { kind: 'judged' }
  | { kind: 'command'; command: string; expectation: Expectation }
  | {
      kind: 'counted';
      topic: string | undefined;
      filters: Filters;
      errors: FilterError[];
      expectation: Expectation;
    };

const PLACEHOLDER = /<[A-Za-z](?:[\w .-]*\w)?>|…/;
const EXPECTATION = /\s(?:exits\s+(\d+)|prints\s*(>=|<=|==|>|<|=)\s*(-?\d+(?:\.\d+)?))$/;
const COUNT = /^goalpost\s+count(?:\s|$)/;

/** Undefined where a shell would do more than split the line into words. */
function wordsOf(command: string): string[] | undefined {
  if (/[`$\n]/.test(command.replace(/'[^']*'|\\./g, ''))) return undefined;
  const words = parseShell(command);
  return words.every((word) => typeof word === 'string') ? words : undefined;
}

function counting(words: string[], expectation: Expectation): Method {
  const [filters, errors]: [Filters, FilterError[]] = [{}, []];
  let topic: string | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, flag = word, joined] = /^(--[^=]+)=([^]*)$/.exec(word) ?? [];
    const name = Object.entries(LIST_FILTERS).find(([known]) => known === flag)?.[1];
    if (name) {
      const value = joined ?? words.shift();
      if (value === undefined) errors.push({ word, message: `${flag} needs a value.` });
      else filters[name] = [...(filters[name] ?? []), value];
    } else if (word === '--fresh') filters.fresh = true;
    else if (topic === undefined && !/^[-–—]/.test(word)) topic = word;
    // What follows a word that is not understood cannot be read either.
    else
      return {
        kind: 'counted',
        topic,
        filters,
        expectation,
        errors: [unknownWordError(flag, 'a filter', [...Object.keys(LIST_FILTERS), '--fresh'])],
      };
  }
  return { kind: 'counted', topic, filters, errors, expectation };
}

export function methodOf(verify: string): Method {
  const text = verify.trim();
  const found = EXPECTATION.exec(text);
  if (!found || PLACEHOLDER.test(text)) return { kind: 'judged' };
  const [, code, sign = '==', number] = found;
  const expectation: Expectation = {
    of: code === undefined ? 'prints' : 'exits',
    comparator: (sign === '=' ? '==' : sign) as Comparator,
    value: Number(code ?? number),
  };
  const command = text.slice(0, found.index).trim();
  const words = code === undefined && COUNT.test(command) ? wordsOf(command) : undefined;
  return words ? counting(words.slice(2), expectation) : { kind: 'command', command, expectation };
}

/** It starts as a counted check does, and so was probably meant to be one. */
export function looksCounted(verify: string): boolean {
  return COUNT.test(verify.trim());
}

export function countedCheck(
  dimension: string,
  topic: string | undefined,
  least = '1',
): CheckText & { id: string } {
  return {
    id: `${dimension}_covered`,
    assertion: `The ${dimension} dimension has enough findings that are not falsified.`,
    verify: ['goalpost count', topic, '--dimension', dimension, 'prints >=', least].filter(Boolean).join(' '),
  };
}
