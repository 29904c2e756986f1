// A judged check: someone says that it holds, and why. The judgement expires with the findings that it cites.
import { undecided, type CheckResult, type CheckState, type CheckText } from '../../protocol/proof';
import type { Check, Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { findingsIn, kindOf } from '../kind';
import { eventsUpTo } from '../life';

/** By the last judgement of the check as it is worded now. */
export function decideJudged(topic: GoalFolder, goal: Goal, past: boolean, check: Check): CheckResult {
  const judgements = eventsUpTo(topic, past ? goal.id : '')
    .filter((entry) => entry.event === 'judged')
    .filter((entry) => entry.check === check.id);
  if (judgements.length === 0) return undecided('not judged');

  const asWorded = judgements.filter((judgement) => isJudgedAsStrict(judgement, check));
  const newest = asWorded.at(-1);
  if (!newest) return undecided("expired: the check's text has changed");

  const last = kindOf(topic, goal).needsPerson ? asWorded.findLast(({ agent }) => !agent) : newest;
  if (!last) {
    const { by, agent, basis, at, met } = newest;
    const claim = `${by}, an agent, claims that it is ${met ? 'met' : 'unmet'}; a person decides`;
    return { ...undecided(claim), judge: { by, agent, basis, at } };
  }

  const { by, agent, basis, at, met } = last;
  const judge = { by, agent, basis, at };
  const findings = findingsIn(topic)?.follow(last.findings, goal, past) ?? [];
  if (!Array.isArray(findings)) return { ...findings, judge };

  const status = met ? 'met' : 'unmet';
  return {
    status,
    observed: null,
    note: `judged ${status} by ${by}${agent ? ', an agent' : ''}`,
    findings,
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
