// A counted check: how many of a version's members pass some filters. No process runs.
import parseShell from 'shell-quote/parse';
import { didYouMean } from '../../base/json/suggest';
import { CURLY_QUOTES, hasCurlyQuotes } from '../../base/shell/curly-quotes';
import {
  holds,
  implies,
  progressInWords,
  splitExpectation,
  type Expectation,
} from '../../base/shell/expectation';
import { undecided, type CheckResult } from '../../base/shell/result';
import type { Corpus, Selection } from '../../kinds/research/corpus';
import { claimOf, foldForSearch, type Finding } from '../../kinds/research/finding';
import { membershipBlocker } from '../../kinds/research/membership';
import { misspellingOf } from '../../kinds/research/misspelt-dimension';
import type { Topic } from '../../kinds/research/topic';
import type { CheckState, CheckText } from '../../protocol/proof';
import { isMember } from '../../protocol/results';
import { quote } from '../../protocol/text';
import type { Goal } from '../goal';
import {
  filterErrorsIn,
  isWithinFilters,
  LIST_FILTERS,
  matcher,
  unknownWordError,
  type FilterError,
  type Filters,
} from './filters';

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

/** The ids of the members that pass the filters. */
export function membersWhere(topic: Topic, corpus: Corpus, selection: Selection, filters: Filters): string[] {
  const byExclusions = topic.derive('counted', () => new WeakMap<readonly string[], Map<string, string[]>>());
  const known = byExclusions.get(selection.excluded) ?? new Map<string, string[]>();
  byExclusions.set(selection.excluded, known);

  const textOf = (finding: Finding): string => {
    finding.text ??= foldForSearch(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value));
    return finding.text;
  };
  const matches = matcher(filters, (finding) => corpus.isStale(finding), textOf);
  const counts = (finding: Finding): boolean =>
    matches(finding) && isMember(corpus.statusOf(finding, selection));

  const key = JSON.stringify([selection.dimensions, filters]);
  const ids = known.get(key) ?? corpus.findings.filter(counts).map(({ id }) => id);
  known.set(key, ids);
  return ids;
}

function otherTopicError(topic: Topic, goal: Goal, given: string): FilterError[] {
  const named = given.replace(/(?:[\\/]goal\.json)?[\\/]*$/, '').replace(/^.*[\\/]/, '');
  if ([topic.name, goal.content.topic, '.', 'goal.json'].includes(named)) return [];
  return [
    {
      word: given,
      meant: topic.name,
      message: `This counts the topic ${quote(named)}, and a check counts only its own.`,
    },
  ];
}

/** Whatever makes a counted check say nothing about this goal. */
export function countErrorsOf(topic: Topic | undefined, goal: Goal, method: CountedMethod): FilterError[] {
  const blameTheSlip = (error: FilterError): FilterError => {
    const entry = method.filters.dimension?.includes(error.word)
      ? misspellingOf(topic, goal, error.word)
      : undefined;
    if (entry === undefined) return error;
    const message = `"dimensions" has ${quote(entry)}, and a check counts ${quote(error.word)}.${didYouMean(error.word)}`;
    return { word: entry, meant: error.word, message, isInDimensions: true };
  };
  return [
    ...method.errors,
    ...(topic && method.topic !== undefined ? otherTopicError(topic, goal, method.topic) : []),
    ...filterErrorsIn(method.filters, goal.dimensions).map(blameTheSlip),
  ];
}

export function decideCount(
  topic: Topic,
  goal: Goal,
  selection: Selection,
  method: CountedMethod,
): CheckResult {
  const [error] = countErrorsOf(topic, goal, method);
  if (error) return undecided(error.message);
  if (!topic.corpus || membershipBlocker(topic, topic.lineage.current ?? '')) {
    return undecided('not counted yet');
  }

  const findings = membersWhere(topic, topic.corpus, selection, method.filters);
  return {
    status: holds(method.expectation, findings.length) ? 'met' : 'unmet',
    observed: findings.length,
    note: progressInWords(method.expectation, findings.length),
    findings,
  };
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

/** A check to start a dimension with. */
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
