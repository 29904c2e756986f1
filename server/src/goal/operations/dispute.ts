import { sha256 } from '../../base/json/canonical';
import { matchesText } from '../../change/pinned-tests';
import type { Outcome } from '../../core/operation';
import { aFlag, type Arguments, aText, optional } from '../../core/parameters';
import { isoSecond } from '../../protocol/dates';
import { Refusal, requireText } from '../../protocol/refusal';
import type { Dispute } from '../../protocol/tests';
import { count } from '../../protocol/text';
import { unknownWordError } from '../checks/filters';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { checksOf, kindOf } from '../kind';
import { openDisputes, refuseFinished } from '../life';
import { topicOperation } from '../operation';
import { lacksPerson } from '../person';
import { storedRuns } from '../proof/results';
import { planLogLines, planSnapshot } from '../record-changes';
import { requireContent, requireCurrent } from '../require';

const PARAMETERS = {
  check: optional(
    aText("the check's id, or a test's name; leave it out to ask a question", '[check]', { mayBePath: true }),
  ),
  reason: optional(aText('why it is wrong, or what must be answered', '--reason <text>')),
  dismiss: aFlag('close every open dispute, and change nothing else', '--dismiss'),
  only: optional(aText('dismiss only the dispute with this id')),
  by: optional(aText('who disputes; by default your user name', '--by <name>')),
  agent: aFlag('it is an agent that disputes', '--agent'),
};

/** The open ones, afterwards. */
type Disputes = Outcome<{ disputes: Dispute[] }>;

function dismiss(topic: GoalFolder, isAgent: boolean, only: string | undefined): Disputes {
  if (isAgent) throw new Refusal('Only a person dismisses a dispute, in the editor or at a terminal.');
  const open = openDisputes(topic);
  const disputes = open.map(({ id }) => id).filter((id) => id === (only ?? id));
  const result = { disputes: open.filter(({ id }) => !disputes.includes(id)) };
  if (disputes.length === 0) return { result, summary: `${topic.name} has no open dispute to dismiss.` };
  return {
    result,
    summary: `Dismissed ${count(disputes.length, 'dispute')} of ${topic.name}.`,
    changes: planLogLines(topic, [{ event: 'answered', version: requireCurrent(topic), disputes }]),
  };
}

/** A task may have too many tests to know them all, so only those that its results or its baseline name will do. */
function refuseUnknownCheck(topic: GoalFolder, goal: Goal, wanted: string): void {
  const checks = checksOf(goal);
  const results = storedRuns(topic, goal, checks[0]?.verify ?? '').flatMap(
    ({ result }) => result.tests ?? [],
  );
  const tests = [
    ...(kindOf(topic, goal).impliedCheck?.failingAtStart(goal) ?? []),
    ...results.flatMap(({ open, broken }) => [...open, ...broken]),
  ];
  const ids = checks.map(({ id }) => id);
  if (ids.includes(wanted) || tests.some((test) => matchesText(test, wanted))) return;
  throw new Refusal(unknownWordError(wanted, 'a check of the goal', ids).message);
}

function raise(topic: GoalFolder, args: Arguments<typeof PARAMETERS>, agent: boolean): Disputes {
  const { workspace, name } = topic;
  refuseFinished(topic);
  if (args.reason === undefined) {
    throw new Refusal('Say why with --reason, or close the open disputes with --dismiss.', 'usage');
  }
  const reason = requireText(args.reason, 'The reason');
  const goal = requireContent(topic, requireCurrent(topic));
  const check = args.check === undefined ? null : requireText(args.check, 'The check');
  if (check !== null) refuseUnknownCheck(topic, goal, check);

  const open = openDisputes(topic);
  const summary = `Disputed: ${name} waits for a person's answer. Its verdict is unchanged.`;
  if (open.some((each) => each.check === check && each.reason === reason)) {
    return { result: { disputes: open }, summary };
  }

  const by = args.by?.trim() || (agent ? (workspace.agent ?? 'unnamed') : workspace.host.userName());
  const at = isoSecond(workspace.now());
  const id = sha256(JSON.stringify([check, reason, by, at, topic.log.events.length])).slice(0, 8);
  const raised = { id, check, reason, by, agent };
  return {
    result: { disputes: [...open, { ...raised, at }] },
    summary,
    changes: [
      ...planSnapshot(topic, goal),
      ...planLogLines(topic, [{ event: 'disputed', version: goal.id, ...raised }]),
    ],
  };
}

export const dispute = topicOperation({
  summary:
    'say that a check is wrong, or ask a question; it changes no verdict, and stays open until a person answers',
  command: { name: 'dispute', example: 'tests --reason "The rate fell in March, so 120 is wrong"' },
  tool: {
    name: 'dispute',
    takes: ['topic', 'check', 'reason', 'by'],
    fixed: { agent: true },
    description:
      'Tell the person that a test or check is wrong, or ask them a question, and then stop. It changes no verdict.',
  },
  scope: 'writes topic',
  parameters: PARAMETERS,
  prepare(topic, args): Disputes {
    const isAgent = topic.workspace.agent !== undefined || args.agent === true;
    if (!args.dismiss) return raise(topic, args, isAgent);
    if (args.reason !== undefined || args.check !== undefined) {
      throw new Refusal('--dismiss takes no check and no reason.', 'usage');
    }
    return dismiss(topic, isAgent || lacksPerson(topic), args.only);
  },
});
