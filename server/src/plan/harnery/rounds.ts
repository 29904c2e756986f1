// A plan's texts and reviews. Until it passes, they are only in transcripts.
import {
  arrayOf,
  isObject,
  numberOf,
  objectOf,
  stringOf,
  stringsOf,
  type JsonObject,
} from '../../base/json/values';
import type { ReviewFinding, ReviewVerdict } from '../../protocol/results';
import { lastEvent } from '../events';
import type { Governor } from './governor';

export interface Candidate {
  /** In the form that a planner writes. Undefined where it is lost. */
  plan: JsonObject | undefined;
  /** Why it is lost. */
  lost?: string;
}

export function authoredForm(stored: JsonObject): JsonObject {
  const storedOnly = [
    'schema_version',
    'plan_id',
    'proposed_at',
    ...(stored.decision === 'apply' ? ['root'] : []),
  ];
  return Object.fromEntries(Object.entries(stored).filter(([key]) => !storedOnly.includes(key)));
}

/** What came of the last agent among some events. Undefined if none has answered. */
function replyIn(events: readonly JsonObject[]): Candidate | undefined {
  const last = lastEvent(events, 'agent.end', 'agent.schema_retry');
  if (!last) return undefined;
  if (isObject(last.result)) return { plan: last.result };
  if (last.event === 'agent.end') {
    return { plan: undefined, lost: 'the reply was over 16 KiB, so the transcript omitted it.' };
  }
  // Of the forms that the schema allows, the first is a plan with work. The others' complaints only follow from that.
  const problems = stringsOf(last.problems).filter(
    (problem) => !/^\$: (?:expected exactly one schema option|option [2-9])/.test(problem),
  );
  return {
    plan: undefined,
    lost: `the reply did not fit the schema, and was not kept: ${problems.map((problem) => problem.replace(/^\$: option 1: /, '')).join('; ')}`,
  };
}

/** The first text, and each revision. */
export function roundsOf(governor: Governor, id: string): Candidate[] {
  const planner = governor.transcript(stringOf(governor.request(id).workflow_run_id) ?? '');
  const review = governor.transcript(`${id}-review`);
  const input = governor.optional(governor.planFile(id, 'review-input.json'))?.candidate;
  const failure = stringOf(lastEvent(planner, 'agent.failed')?.error);
  const unanswered = {
    plan: undefined,
    lost: failure ? `the planner failed: ${failure}` : 'the planner has not answered.',
  };
  const stages = new Set(
    review.map(({ stage }) => stringOf(stage) ?? '').filter((stage) => stage.startsWith('Revise round')),
  );
  const rounds = [
    isObject(input) ? { plan: authoredForm(input) } : (replyIn(planner) ?? unanswered),
    ...[...stages].flatMap((stage) => replyIn(review.filter((event) => event.stage === stage)) ?? []),
  ];
  const stored =
    governor.optional(governor.planFile(id, 'proposal.json')) ??
    governor.optional(governor.planFile(id, 'review.json'))?.final_candidate;
  return isObject(stored) ? rounds.with(-1, { plan: authoredForm(stored) }) : rounds;
}

/** What one reviewer answered in one round. */
interface Reply {
  reviewer: unknown;
  specialist: unknown;
  round: number;
}

function findingsOf({ reviewer, specialist, round }: Reply): ReviewFinding[] {
  return arrayOf(objectOf(reviewer).findings)
    .map(objectOf)
    .map(({ code, severity, summary, recommendation }) => ({
      code: stringOf(code) ?? '',
      severity: stringOf(severity) ?? '',
      summary: stringOf(summary) ?? '',
      recommendation: stringOf(recommendation) ?? '',
      specialist: stringOf(specialist) ?? '',
      round,
    }));
}

/** Of every round, oldest first. A review that broke off left no review.json, but its verdicts are in its transcript. */
function repliesOf(governor: Governor, id: string): Reply[] {
  const review = governor.optional(governor.planFile(id, 'review.json'));
  if (review) {
    return arrayOf(review.rounds)
      .map(objectOf)
      .flatMap(({ round, reviewers }) =>
        arrayOf(reviewers).map((reviewer) => ({
          reviewer,
          specialist: objectOf(reviewer).specialist,
          round: numberOf(round) ?? 1,
        })),
      );
  }
  const events = governor.transcript(`${id}-review`);
  return events.flatMap(({ event, stage, id: agent, result }) => {
    const round = event === 'agent.end' ? /^Review round (\d+)/.exec(stringOf(stage) ?? '')?.[1] : undefined;
    const specialist = events.find(
      (start) => start.event === 'agent.start' && start.id === agent,
    )?.specialist;
    return round ? [{ reviewer: result, specialist, round: Number(round) }] : [];
  });
}

export function reviewFindingsOf(governor: Governor, id: string): ReviewFinding[] {
  return repliesOf(governor, id).flatMap(findingsOf);
}

export function reviewVerdictsOf(governor: Governor, id: string): ReviewVerdict[] {
  return repliesOf(governor, id).flatMap(({ reviewer, specialist, round }) => {
    const { verdict, rationale } = objectOf(reviewer);
    if (typeof rationale !== 'string') return [];
    return [{ specialist: stringOf(specialist) ?? '', round, verdict: stringOf(verdict) ?? '', rationale }];
  });
}
