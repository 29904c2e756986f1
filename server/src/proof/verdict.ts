// How a version's checks stand. Nothing here runs a command.
import { holds, progressInWords } from '../checks/expectation';
import { matcher, slipsIn, type Filters, type Slip } from '../checks/filters';
import { methodOf, type Method } from '../checks/verify';
import { checksOf, type Check, type Goal } from '../goal/goal';
import type { Cited, Log } from '../goal/log';
import { eventsUpTo } from '../goal/log-events';
import { sha256 } from '../json/canonical';
import { verdictOf, type CheckState, type CommandResults, type Decision } from '../protocol/proof';
import { isMember } from '../protocol/results';
import { quote } from '../protocol/text';
import type { Corpus, Selection } from '../research/corpus';
import { claimOf, folded, type Finding } from '../research/finding';
import { obstacleTo, selectionOf, selectionOfText } from '../research/membership';
import type { Topic } from '../research/topic';

type Standings = Pick<CheckState, 'status' | 'observed' | 'note' | 'findings' | 'output' | 'judge'>;

function undecided(note: string): Standings {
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
    (finding.text ??= folded(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value)));
  const matches = matcher(filters, (finding) => corpus.isStale(finding), textOf);
  const ids =
    known.get(key) ??
    corpus.findings
      .filter((finding) => matches(finding) && isMember(corpus.standing(finding, selection)))
      .map(({ id }) => id);
  known.set(key, ids);
  return ids;
}

/** Whatever makes a counted check say nothing about this goal. */
export function slipsOf(topic: Topic | undefined, goal: Goal, method: Method & { kind: 'counted' }): Slip[] {
  const named = method.topic?.replace(/(?:[\\/]goal\.json)?[\\/]*$/, '').replace(/^.*[\\/]/, '');
  const isOther =
    topic && named !== undefined && ![topic.name, goal.content.topic, '.', 'goal.json'].includes(named);
  const other = {
    word: method.topic ?? '',
    meant: topic?.name,
    message: `This counts the topic ${quote(named ?? '')}, and a check counts only its own.`,
  };
  return [...method.slips, ...(isOther ? [other] : []), ...slipsIn(method.filters, goal.dimensions)];
}

function counted(
  topic: Topic,
  goal: Goal,
  selection: Selection,
  method: Method & { kind: 'counted' },
): Standings {
  const [slip] = slipsOf(topic, goal, method);
  if (slip) return undecided(slip.message);
  if (!topic.corpus || obstacleTo(topic, topic.lineage.current ?? '')) return undecided('not counted yet');
  const findings = membersWhere(topic, topic.corpus, selection, method.filters);
  const { expectation } = method;
  return {
    status: holds(expectation, findings.length) ? 'met' : 'unmet',
    observed: findings.length,
    note: progressInWords(expectation, findings.length),
    findings,
  };
}

export function citing(topic: Topic, finding: Finding): Cited {
  const claim = topic.derive(`claim ${finding.name}`, () =>
    sha256(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value)),
  );
  return { id: finding.id, claim, verdict: finding.verdict ?? null };
}

function lapseOf(topic: Topic, corpus: Corpus, selection: Selection, cited: Cited): string | undefined {
  const finding = corpus.find(cited.id);
  const title = quote(topic.locate(cited.id)?.finding.title ?? cited.id);
  if (finding && (finding.verdict ?? null) !== cited.verdict)
    return `the verdict of ${title} is now ${finding.verdict ?? 'gone'}`;
  if (!finding || !isMember(corpus.standing(finding, selection))) return `${title} is no longer a member`;
  return citing(topic, finding).claim === cited.claim ? undefined : `the claim of ${title} has changed`;
}

function judged(
  topic: Topic,
  selection: Selection,
  events: Log['events'],
  { id, assertion, verify }: Check,
): Standings {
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
  const lapse = last.findings.map((cited) => lapseOf(topic, corpus, selection, cited)).find(Boolean);
  const judge = { by, agent, basis, at };
  if (lapse) return { ...undecided(`lapsed: ${lapse}`), judge };
  const status = met ? 'met' : 'unmet';
  return {
    status,
    observed: null,
    note: `judged ${status} by ${by}${agent ? ', an agent' : ''}`,
    findings: last.findings.map((cited) => topic.currentId(cited.id)),
    judge,
  };
}

export interface Deciding {
  /** By default, what this process last saw each command do. */
  results?: CommandResults;
  /** Decide it as the version that it was, and not as a draft that would return to it. */
  past?: boolean;
}

export function decide(
  topic: Topic,
  goal: Goal,
  { results = topic.workspace.resultsOf(topic.folder), past = false }: Deciding = {},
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
