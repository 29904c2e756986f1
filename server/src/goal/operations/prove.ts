import type { Outcome } from '../../core/operation';
import { aFlag, aList, aText, optional } from '../../core/parameters';
import { section } from '../../core/sections';
import { easingInWords, verdictInWords, type Decision, type Easing } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { RUNNING } from '../common-parameters';
import { requireMinted } from '../file';
import { kindOf } from '../kind';
import { topicOperation, type LockedOutcome } from '../operation';
import { proveGoal, type PlannedProof } from '../proof/prove-goal';
import { decideRun, type CheckRun } from '../proof/run-checks';
import {
  decisionLines,
  fieldsOf,
  nearMissWarnings,
  unreadableWarnings,
  type DecisionFields,
} from '../reports/checks';
import { asJunit } from '../reports/junit';

export interface Proved extends DecisionFields {
  /** Empty where none was written or kept. */
  receipt: string;
  eased: Easing[];
}

function resultOf({ topic, goal }: CheckRun, decision: Decision, receipt = '', eased: Easing[] = []): Proved {
  return { ...fieldsOf(topic, goal, decision), receipt, eased };
}

function outcomeOf({ run, decision, eased, receipt, changes }: PlannedProof): Outcome<Proved> {
  const { topic, goal } = run;
  return {
    result: resultOf(run, decision, receipt, eased),
    summary: `Receipt written: ${verdictInWords(decision.checks)} for ${topic.name}.`,
    report: [
      ...decisionLines(topic, goal, decision),
      ...section('Eased on the way here', kindOf(topic, goal).needsPerson ? [] : eased, easingInWords),
      '',
      `Receipt: ${topic.paths.shown(receipt)}`,
    ],
    warnings: [...run.warnings, ...nearMissWarnings(decision), ...unreadableWarnings(topic)],
    failed: decision.verdict !== 'met',
    print: { junit: () => asJunit(topic.name, decision) },
    changes,
  };
}

export const prove = topicOperation({
  summary:
    'decide each check and write a receipt, whatever the verdict; it exits 0 only when the goal is met',
  command: { name: 'prove', example: 'my-topic --run', formats: ['text', 'junit'] },
  editorCommand: 'prove',
  scope: 'writes topic last',

  parameters: {
    ...RUNNING,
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

    const { run, planUnderLock } = await proveGoal(
      topic,
      goal,
      { ...request, keepLatest: onlyNews },
      controls,
    );
    const decision = decideRun(run, { stored: request.reuse === true });
    const result = resultOf(run, decision);
    if (onlyNews && decision.verdict !== 'met') return { result, failed: true };
    return { result, underLock: async (locked) => outcomeOf(await planUnderLock(locked)) };
  },
});
