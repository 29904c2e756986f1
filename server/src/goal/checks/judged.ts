// A judged check: someone says that it holds, and why. The judgement expires with the findings that it cites.
import { sha256 } from '../../base/json/canonical';
import { undecided, type CheckResult } from '../../base/shell/result';
import type { Corpus, Selection } from '../../kinds/research/corpus';
import { claimOf, type Finding } from '../../kinds/research/finding';
import type { Topic } from '../../kinds/research/topic';
import type { CheckState, CheckText } from '../../protocol/proof';
import { isMember } from '../../protocol/results';
import { quote } from '../../protocol/text';
import { taskOf, type Check, type Goal } from '../goal';
import type { Cited, Log } from '../log';

export function citeFinding(topic: Topic, finding: Finding): Cited {
  const claim = topic.derive(`claim ${finding.name}`, () =>
    sha256(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value)),
  );
  return { id: finding.id, claim, verdict: finding.verdict ?? null };
}

function expiryReason(topic: Topic, corpus: Corpus, selection: Selection, cited: Cited): string | undefined {
  const finding = corpus.find(cited.id);
  const title = quote(topic.locate(cited.id)?.finding.title ?? cited.id);
  if (finding && (finding.verdict ?? null) !== cited.verdict) {
    return `the verdict of ${title} is now ${finding.verdict ?? 'gone'}`;
  }
  if (!finding || !isMember(corpus.statusOf(finding, selection))) return `${title} is no longer a member`;
  return citeFinding(topic, finding).claim === cited.claim ? undefined : `the claim of ${title} has changed`;
}

/** By the last judgement of the check as it is worded now. */
export function decideJudged(
  topic: Topic,
  goal: Goal,
  selection: Selection,
  events: Log['events'],
  check: Check,
): CheckResult {
  const judgements = events
    .filter((entry) => entry.event === 'judged')
    .filter((entry) => entry.check === check.id);
  if (judgements.length === 0) return undecided('not judged');

  const asWorded = judgements.filter((judgement) => isJudgedAsStrict(judgement, check));
  const newest = asWorded.at(-1);
  if (!newest) return undecided("expired: the check's text has changed");

  // A task's judged checks are a person's.
  const last = taskOf(goal) ? asWorded.findLast(({ agent }) => !agent) : newest;
  if (!last) {
    const { by, agent, basis, at, met } = newest;
    const claim = `${by}, an agent, claims that it is ${met ? 'met' : 'unmet'}; a person decides`;
    return { ...undecided(claim), judge: { by, agent, basis, at } };
  }

  const { corpus } = topic;
  if (!corpus) return undecided('not counted yet');

  const { by, agent, basis, at, met } = last;
  const judge = { by, agent, basis, at };
  const expiry = last.findings.map((cited) => expiryReason(topic, corpus, selection, cited)).find(Boolean);
  if (expiry) return { ...undecided(`expired: ${expiry}`), judge };

  const status = met ? 'met' : 'unmet';
  return {
    status,
    observed: null,
    note: `judged ${status} by ${by}${agent ? ', an agent' : ''}`,
    findings: last.findings.map((cited) => topic.currentId(cited.id)),
    judge,
  };
}

/** Nothing shows one wording to be stricter than another, so only the same words will do. */
export function isJudgedAsStrict(now: CheckText, was: CheckText): boolean {
  return now.assertion === was.assertion && now.verify === was.verify;
}

export function judgementFollowsFromEvidence({ judge }: CheckState): boolean {
  return judge !== undefined;
}
