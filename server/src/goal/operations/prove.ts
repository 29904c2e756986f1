import type { Outcome } from '../../core/operation';
import { aFlag, aList, aText, optional } from '../../core/parameters';
import { section } from '../../core/sections';
import { type Decision, type Easing, easingInWords, stepsIn, verdictInWords } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { stateName } from '../../protocol/steps';
import { RUNNING } from '../common-parameters';
import { requireMinted } from '../file';
import { kindOf } from '../kind';
import { type LockedOutcome, topicOperation } from '../operation';
import { type PlannedProof, proveGoal } from '../proof/prove-goal';
import { type CheckRun, decideRun } from '../proof/run-checks';
import {
  type DecisionFields,
  decisionLines,
  fieldsOf,
  nearMissWarnings,
  unreadableWarnings,
} from '../reports/checks';
import { asJunit } from '../reports/junit';

export interface Proved extends DecisionFields {
  /** Empty where none was written or kept. */
  receipt: string;
  eased: Easing[];
  /** For a plan: why some tick was not taken up. */
  open_ticks?: string[] | undefined;
}

function resultOf({ topic, goal }: CheckRun, decision: Decision, receipt = '', eased: Easing[] = []): Proved {
  return { ...fieldsOf(topic, goal, decision), receipt, eased };
}

/** `key` is of the step that was claimed, if one was named. */
function outcomeOf(
  { run, decision, eased, receipt, changes, claims }: PlannedProof,
  key: string | undefined,
): Outcome<Proved> {
  const { topic, goal } = run;
  const step = stepsIn(decision)?.find((each) => each.key === key);
  const whyClaimed = step?.state === 'claimed' ? ': it has no test of its own, so a person confirms it' : '';
  const stepLine = step && `${step.key} is ${stateName(step.state)}${whyClaimed}.`;
  const receiptLine = receipt && `Receipt written: ${verdictInWords(decision.checks)} for ${topic.name}.`;
  return {
    result: { ...resultOf(run, decision, receipt, eased), open_ticks: claims?.warnings },
    summary: [stepLine, receiptLine].filter(Boolean).join(' '),
    report: [
      ...(stepLine ? [stepLine, ''] : []),
      ...decisionLines(topic, goal, decision),
      ...section('Eased on the way here', kindOf(topic, goal).needsPerson ? [] : eased, easingInWords),
      ...(receipt ? ['', `Receipt: ${topic.paths.shown(receipt)}`] : []),
    ],
    warnings: [
      ...run.warnings,
      ...(claims?.warnings ?? []),
      ...nearMissWarnings(decision),
      ...unreadableWarnings(topic),
    ],
    failed: step ? step.state !== 'proved' : decision.verdict !== 'met',
    print: { junit: () => asJunit(topic.name, decision) },
    changes,
    afterCommit: claims?.keepPrivateFiles,
  };
}

export const prove = topicOperation({
  summary:
    'decide each check and write a receipt, whatever the verdict; it exits 0 only when the goal is met. With --step it claims that step, exits 0 if it is proved, and writes a receipt only once the task is met',
  command: { name: 'prove', example: 'my-topic --run', formats: ['text', 'junit'] },
  editorCommand: 'prove',
  tool: {
    name: 'prove',
    takes: ['topic', 'step', 'by'],
    description:
      "Run a task's tests. With `step`, claim that step with the tests that it has fixed. A step with none waits for a person.",
  },
  scope: 'writes topic last',

  parameters: {
    ...RUNNING,
    step: optional(aText("the key of a step of the task's plan that is done", '--step <key>')),
    by: optional(
      aList(
        "part of the file or name of one of that step's tests; by default each fixed test that no step has",
        '--by <text>',
      ),
    ),
    reuse: aFlag('run no command that was met or unmet on this very evidence'),
    onlyAllowed: optional(aList('commands that stand in for the consent that is kept')),
    expected: optional(aText('refuse unless this is the current version')),
    onlyNews: aFlag('write a receipt only if the goal is met, and its latest receipt does not say as much'),
  },
  async prepare(topic, { expected, onlyNews, ...request }, controls): Promise<LockedOutcome<Proved>> {
    const goal = requireMinted(topic);
    if (expected !== undefined && expected !== goal.id) {
      throw new Refusal(`The goal is now ${goal.id}, and only the current version is proved.`);
    }

    const { steps } = kindOf(topic, goal);
    const hasPlan = steps?.checkOf(goal) !== undefined;
    if (!hasPlan && (request.step ?? request.by)) {
      throw new Refusal(
        `${topic.name} has no steps. Give a task some with \`goalpost reshape --plan FILE\`.`,
        'usage',
      );
    }
    const step = steps?.requireStep(topic, goal, request);
    const asked = {
      ...request,
      step,
      keepLatest: onlyNews,
      onlyIfMet: onlyNews || step !== undefined,
      takesClaims: !controls.dryRun,
    };
    const { run, planUnderLock } = await proveGoal(topic, goal, asked, controls);
    const decision = decideRun(run, { stored: request.reuse === true });
    const result = resultOf(run, decision);
    if (onlyNews && !hasPlan && decision.verdict !== 'met') return { result, failed: true };
    return { result, underLock: async (locked) => outcomeOf(await planUnderLock(locked), step) };
  },
});
