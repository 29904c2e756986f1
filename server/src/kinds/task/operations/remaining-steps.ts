import { join } from 'node:path';
import { prettyJson } from '../../../base/json/values';
import { userFileFor } from '../../../base/store/user-folder';
import type { Outcome } from '../../../core/operation';
import { aFlag } from '../../../core/parameters';
import { workTreeFor } from '../../../goal/checks/command-folder';
import { requireMinted } from '../../../goal/file';
import { statementOf } from '../../../goal/goal';
import { refuseFinished } from '../../../goal/life';
import { topicOperation } from '../../../goal/operation';
import type { PlanStep } from '../../../plan/steps';
import { Refusal } from '../../../protocol/refusal';
import { isDoneOrClaimed, progressInWords, stateName, type StepStatus } from '../../../protocol/steps';
import { testsInWords } from '../../../protocol/tests';
import { count } from '../../../protocol/text';
import { PROVE_A_STEP } from '../for-agent';
import { statusesOf } from '../steps/editor';
import { planOf } from '../steps/plan';
import { hasEditedPlan } from '../steps/plan-file';
import { noteOn } from '../steps/rows';

type RemainingStep = StepStatus & PlanStep;

export interface RemainingSteps {
  version: string;
  steps: RemainingStep[];
  /** All that an agent needs to go on. */
  prompt: string;
  /** The same by reference, with none of the user's text, for a command line. */
  short_prompt: string;
  directory: string;
  delta_file?: string;
}

function linesOfStep(step: RemainingStep, all: readonly StepStatus[]): string[] {
  const { key, title, state, objective, acceptance, tests } = step;
  const details = [
    noteOn(step, all),
    objective !== title && objective,
    ...acceptance.filter((line) => line !== title).map((line) => `- ${line}`),
    tests.length > 0 && `Its tests so far: ${testsInWords(tests)}`,
  ];
  return [
    '',
    `${key} (${stateName(state)}): ${title}`,
    ...details.flatMap((line) => (line ? `  ${line}` : [])),
  ];
}

export const remainingSteps = topicOperation({
  summary: "the steps of a task's plan that are left, as they are handed to an agent",
  editorCommand: 'updateTask',
  scope: 'reads topic',
  parameters: { beginRun: aFlag('a command is about to be started, and needs them as a file') },
  prepare(topic, { beginRun }): Outcome<RemainingSteps> {
    const { workspace, folder, name } = topic;
    const goal = requireMinted(topic);
    const plan = planOf(goal);
    if (!plan) {
      throw new Refusal(
        `${name} is a task with no plan, so it has no steps to hand on. See \`goalpost status\`.`,
      );
    }
    refuseFinished(topic);
    if (hasEditedPlan(topic, goal)) {
      throw new Refusal(
        `${plan.file} has an edit of ${goal.id} that is not recorded. Reshape first, or undo it.`,
      );
    }

    const all = statusesOf(topic, goal);
    const steps = plan.steps.flatMap((step, at) => {
      const status = all[at];
      return status && !isDoneOrClaimed(status) ? { ...step, ...status } : [];
    });
    const summary = `${progressInWords(all)}. ${steps.length > 0 ? count(steps.length, 'step is', 'steps are') : 'Nothing is'} left for an agent.`;

    const report = [
      `The task: ${statementOf(goal)}`,
      summary,
      ...steps.flatMap((step) => linesOfStep(step, all)),
      ...(steps.length > 0 ? ['', PROVE_A_STEP] : []),
    ];
    const program = workspace.host.isOnPath('goalpost')
      ? 'goalpost'
      : `node ${join(workspace.host.programFolder(), 'cli.js')}`;
    const hint = program === 'goalpost' ? [] : [`Here, goalpost is: ${program}`];

    const deltaFile = beginRun && steps.length > 0 ? userFileFor(workspace, folder, 'delta.json') : undefined;
    const result = {
      version: goal.id,
      steps,
      prompt: [...report, ...hint].join('\n'),
      short_prompt: ['Run goalpost update, and do the steps that it lists.', ...hint].join(' '),
      directory: workTreeFor(topic) ?? folder,
    };
    return {
      result: { ...result, ...(deltaFile && { delta_file: deltaFile }) },
      summary,
      report,
      afterCommit: () =>
        deltaFile && workspace.host.save(deltaFile, prettyJson({ topic: folder, ...result })),
    };
  },
});
