import type { Outcome } from '../../core/operation';
import { aFlag, aList, aText, optional } from '../../core/parameters';
import type { CheckStatus } from '../../protocol/proof';
import { Refusal, requireText } from '../../protocol/refusal';
import { listed, quote } from '../../protocol/text';
import { unknownWordError } from '../checks/filters';
import { methodOf } from '../checks/verify';
import { requireMinted } from '../file';
import { type Check, checkTextOf, type Goal, writtenChecksOf } from '../goal';
import { checksOf, findingsIn, kindOf } from '../kind';
import type { Judgement } from '../log';
import { topicOperation } from '../operation';
import { lacksPerson } from '../person';
import { planLogLines, planSnapshot } from '../record-changes';
import { refuseUnsavedInputs } from '../require';

function requireJudgedCheck(goal: Goal, id: string): Check {
  const checks = checksOf(goal);
  const check = checks.find((each) => each.id === id);
  if (!check) {
    throw new Refusal(
      unknownWordError(
        id,
        'a check of the goal',
        checks.map((each) => each.id),
      ).message,
    );
  }

  const { kind } = methodOf(check.verify);
  if (kind === 'judged') return check;
  const decider = { counted: 'a count', command: 'a command', tests: 'a command', steps: 'its steps' }[kind];
  throw new Refusal(`Only a judged check can be judged, and ${quote(id)} is decided by ${decider}.`);
}

export const judge = topicOperation({
  summary: 'decide a check that neither a count nor a command decides, or confirm a step that no test shows',
  command: {
    name: 'judge',
    example: 'my-topic payback --met --basis "Three quotes agree" --finding finding-cost-quotes.json',
  },
  editorCommand: 'judge',
  tool: {
    name: 'judge',
    takes: ['topic', 'check', 'met', 'basis', 'findings', 'by'],
    fixed: { agent: true },
    description: "Decide a check that no count or command decides. It is recorded as an agent's judgement.",
  },
  scope: 'writes topic',
  parameters: {
    check: aText("the check's id, or the keys of steps with commas between", '<check>'),
    met: aFlag('it holds', '--met'),
    unmet: aFlag('it does not hold', '--unmet'),
    basis: aText('what the judgement rests on', '--basis <text>'),
    findings: optional(
      aList('a finding that it rests on; it expires if that one changes', '--finding <finding>'),
    ),
    by: optional(aText('who judges; by default your user name', '--by <name>')),
    agent: aFlag('the judge is an agent', '--agent'),
    expected: optional(aText('refuse unless this is the current version')),
  },
  prepare(
    topic,
    args,
  ): Outcome<{ version: string; check: string; status: CheckStatus; by: string; agent: boolean }> {
    const { check: id, met = false, unmet = args.met === false } = args;
    const agent = lacksPerson(topic) || args.agent === true;
    if (met === unmet) throw new Refusal('Say one of --met and --unmet.', 'usage');
    const goal = requireMinted(topic);
    refuseUnsavedInputs(topic);
    const isWritten = writtenChecksOf(goal).some(
      (each) => each.id === id && methodOf(each.verify).kind === 'judged',
    );
    const steps = isWritten
      ? undefined
      : kindOf(topic, goal).steps?.checksToJudge(topic, goal, id, { agent });
    const checks = steps ?? [requireJudgedCheck(goal, id)];
    // An agent may have reworded or renumbered it while the person typed their basis.
    if (args.expected !== undefined && args.expected !== goal.id) {
      const assertions = listed(
        checks.map(({ assertion }) => quote(assertion)),
        3,
      );
      throw new Refusal(`The goal has just changed, and ${id} is now ${assertions}.`, 'changed');
    }

    const findings = findingsIn(topic);
    if (!findings && args.findings?.length) throw new Refusal(`${topic.name} has no findings to rest on.`);
    const cited = findings?.cite(args.findings ?? [], goal.id) ?? [];

    const by = args.by?.trim() || (agent ? 'unnamed' : topic.workspace.host.userName());
    const basis = requireText(args.basis, 'The basis');
    const judgements = checks.map((check): Judgement => ({
      event: 'judged',
      version: goal.id,
      check: check.id,
      ...checkTextOf(check),
      met,
      basis,
      by,
      agent,
      findings: cited,
    }));
    const status = met ? 'met' : 'unmet';
    const ofCheck =
      agent && kindOf(topic, goal).needsPerson
        ? `Claimed ${status}: ${id} of ${topic.name}. A person decides it.`
        : `Judged ${status}: ${id} of ${topic.name}.`;
    return {
      result: { version: goal.id, check: id, status, by, agent },
      summary: steps ? `${met ? 'Confirmed' : 'Reopened'}: ${id} of ${topic.name}.` : ofCheck,
      changes: [...planSnapshot(topic, goal), ...planLogLines(topic, judgements)],
    };
  },
});
