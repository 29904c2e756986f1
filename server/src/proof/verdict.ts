// How a version's checks stand. Nothing here runs a command.
import { holds, progressInWords } from '../checks/expectation';
import { filterErrorsIn, matcher, type FilterError, type Filters } from '../checks/filters';
import { methodOf, type Method } from '../checks/verify';
import { checksOf, type Check, type Goal } from '../goal/goal';
import type { Cited, Log } from '../goal/log';
import { eventsUpTo } from '../goal/log-events';
import { sha256 } from '../json/canonical';
import { verdictOf, type CheckState, type CommandResults, type Decision } from '../protocol/proof';
import { isMember } from '../protocol/results';
import { quote } from '../protocol/text';
import type { Corpus, Selection } from '../research/corpus';
import { claimOf, foldForSearch, type Finding } from '../research/finding';
import { membershipBlocker, selectionOf, selectionOfText } from '../research/membership';
import type { Topic } from '../research/topic';

type CheckResult = Pick<CheckState, 'status' | 'observed' | 'note' | 'findings' | 'output' | 'judge'>;

function undecided(note: string): CheckResult {
  return { status: 'unknown', observed: null, note };
}

/** A goal's version need not be a known one: a draft is decided as it would be once minted. */
function selectionFor(topic: Topic, goal: Goal, past: boolean): Selection {
  return (past ? selectionOf(topic, goal.id) : undefined) ?? selectionOfText(topic, goal);
}

export function membersWhere(topic: Topic, corpus: Corpus, selection: Selection, filters: Filters): string[] {
  const counts = topic.derive('counted', () => new WeakMap<readonly string[], Map<string, string[]>>());
  const known = counts.get(selection.excluded) ?? new Map<string, string[]>();
  counts.set(selection.excluded, known);
  const key = JSON.stringify([selection.dimensions, filters]);
  const textOf = (finding: Finding): string =>
    (finding.text ??= foldForSearch(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value)));
  const matches = matcher(filters, (finding) => corpus.isStale(finding), textOf);
  const ids =
    known.get(key) ??
    corpus.findings
      .filter((finding) => matches(finding) && isMember(corpus.statusOf(finding, selection)))
      .map(({ id }) => id);
  known.set(key, ids);
  return ids;
}

/** Whatever makes a counted check say nothing about this goal. */
export function countErrorsOf(
  topic: Topic | undefined,
  goal: Goal,
  method: Method & { kind: 'counted' },
): FilterError[] {
  const named = method.topic?.replace(/(?:[\\/]goal\.json)?[\\/]*$/, '').replace(/^.*[\\/]/, '');
  const isOther =
    topic && named !== undefined && ![topic.name, goal.content.topic, '.', 'goal.json'].includes(named);
  const other = {
    word: method.topic ?? '',
    meant: topic?.name,
    message: `This counts the topic ${quote(named ?? '')}, and a check counts only its own.`,
  };
  return [...method.errors, ...(isOther ? [other] : []), ...filterErrorsIn(method.filters, goal.dimensions)];
}

function counted(
  topic: Topic,
  goal: Goal,
  selection: Selection,
  method: Method & { kind: 'counted' },
): CheckResult {
  const [filterError] = countErrorsOf(topic, goal, method);
  if (filterError) return undecided(filterError.message);
  if (!topic.corpus || membershipBlocker(topic, topic.lineage.current ?? ''))
    return undecided('not counted yet');
  const findings = membersWhere(topic, topic.corpus, selection, method.filters);
  const { expectation } = method;
  return {
    status: holds(expectation, findings.length) ? 'met' : 'unmet',
    observed: findings.length,
    note: progressInWords(expectation, findings.length),
    findings,
  };
}

export function citeFinding(topic: Topic, finding: Finding): Cited {
  const claim = topic.derive(`claim ${finding.name}`, () =>
    sha256(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value)),
  );
  return { id: finding.id, claim, verdict: finding.verdict ?? null };
}

function expiryReason(topic: Topic, corpus: Corpus, selection: Selection, cited: Cited): string | undefined {
  const finding = corpus.find(cited.id);
  const title = quote(topic.locate(cited.id)?.finding.title ?? cited.id);
  if (finding && (finding.verdict ?? null) !== cited.verdict)
    return `the verdict of ${title} is now ${finding.verdict ?? 'gone'}`;
  if (!finding || !isMember(corpus.statusOf(finding, selection))) return `${title} is no longer a member`;
  return citeFinding(topic, finding).claim === cited.claim ? undefined : `the claim of ${title} has changed`;
}

function judged(
  topic: Topic,
  selection: Selection,
  events: Log['events'],
  { id, assertion, verify }: Check,
): CheckResult {
  const last = events.findLast(
    (entry) =>
      entry.event === 'judged' &&
      entry.check === id &&
      entry.assertion === assertion &&
      entry.verify === verify,
  );
  if (last?.event !== 'judged')
    return undecided(
      events.some((entry) => entry.event === 'judged' && entry.check === id)
        ? "lapsed: the check's text has changed"
        : 'not judged',
    );
  const { corpus } = topic;
  if (!corpus) return undecided('not counted yet');
  const { by, agent, basis, at, met } = last;
  const expiry = last.findings.map((cited) => expiryReason(topic, corpus, selection, cited)).find(Boolean);
  const judge = { by, agent, basis, at };
  if (expiry) return { ...undecided(`lapsed: ${expiry}`), judge };
  const status = met ? 'met' : 'unmet';
  return {
    status,
    observed: null,
    note: `judged ${status} by ${by}${agent ? ', an agent' : ''}`,
    findings: last.findings.map((cited) => topic.currentId(cited.id)),
    judge,
  };
}

export interface DecideOptions {
  /** By default, what this process last saw each command do. */
  results?: CommandResults;
  /** Decide it as the version that it was, and not as a draft that would return to it. */
  past?: boolean;
}

export function decide(
  topic: Topic,
  goal: Goal,
  { results = topic.workspace.resultsOf(topic.folder), past = false }: DecideOptions = {},
): Decision {
  const selection = selectionFor(topic, goal, past);
  const events = eventsUpTo(topic, past ? goal.id : '');
  const checks = checksOf(goal).map((check): CheckState => {
    const { id, assertion, verify } = check;
    const method = methodIn(topic, verify);
    const standings =
      method.kind === 'counted'
        ? counted(topic, goal, selection, method)
        : method.kind === 'judged'
          ? judged(topic, selection, events, check)
          : (results.get(verify) ?? undecided('not run'));
    return {
      id,
      kind: method.kind,
      ...standings,
      assertion,
      verify,
      ...(method.kind === 'command' && { command: method.command }),
    };
  });
  return { version: goal.id, verdict: verdictOf(checks), checks };
}

/** Most keystrokes change no `verify`, so each is read once. */
export function methodIn(topic: Topic | undefined, verify: string): Method {
  return topic ? topic.derive(`method ${verify}`, () => methodOf(verify)) : methodOf(verify);
}
