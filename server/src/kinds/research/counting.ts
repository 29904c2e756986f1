// Counts the members that pass a counted check's filters. No process runs.
import { closest, didYouMean } from '../../base/json/suggest';
import { holds, progressInWords } from '../../base/shell/expectation';
import type { CountedMethod } from '../../goal/checks/counted';
import { filterErrorsIn, type FilterError, type Filters } from '../../goal/checks/filters';
import type { Goal } from '../../goal/goal';
import { checksOf } from '../../goal/kind';
import { contentOf } from '../../goal/versions';
import { undecided, type CheckResult, type CheckText } from '../../protocol/proof';
import { isMember } from '../../protocol/results';
import { quote } from '../../protocol/text';
import type { Corpus, Selection } from './corpus';
import { claimOf, foldForSearch, type Finding } from './finding';
import { membershipBlocker } from './membership';
import { Topic } from './topic';

/** Whether anything but `dimensions` and a check's filter speaks for a name. */
function isAttested(topic: Topic | undefined, goal: Goal, name: string): boolean {
  const wordsOf = (text: string): string => ` ${text.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `;
  const isInEarlierVersion = (version: string): boolean =>
    topic !== undefined &&
    version !== goal.id &&
    contentOf(topic, version)?.dimensions.includes(name) === true;
  return (
    checksOf(goal).some(({ id, assertion }) => wordsOf(`${id} ${assertion}`).includes(wordsOf(name))) ||
    topic?.config?.dimensions?.has(name) === true ||
    topic?.lineage.versions.some(isInEarlierVersion) === true ||
    topic?.corpus?.findings.some(({ dimension }) => dimension === name) === true
  );
}

/** The entry of `dimensions` that is a slip for `name`, if one is. */
export function misspellingOf(topic: Topic | undefined, goal: Goal, name: string): string | undefined {
  const entry = goal.dimensions.includes(name) ? undefined : closest(name, goal.dimensions);
  return entry !== undefined && isAttested(topic, goal, name) && !isAttested(topic, goal, entry)
    ? entry
    : undefined;
}

/** `textOf` gives a finding's folded text, which is dear, so it is asked last. */
function matcher(
  filters: Filters,
  isStale: (finding: Finding) => boolean,
  textOf: (finding: Finding) => string,
): (finding: Finding) => boolean {
  const { dimension, verdict, tag, citationType, fresh } = filters;
  const needles = filters.matching?.map(foldForSearch);
  const any = (wanted: readonly string[] | undefined, has: (value: string) => boolean): boolean =>
    !wanted?.length || wanted.some(has);
  return (finding) =>
    any(dimension, (value) => value === finding.dimension) &&
    any(verdict, (value) => value === finding.verdict) &&
    any(tag, (value) => finding.tags.includes(value)) &&
    any(citationType, (value) => finding.citationTypes.includes(value)) &&
    !(fresh && isStale(finding)) &&
    any(needles, (needle) => textOf(finding).includes(needle));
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
