// What a task answers for its plan.
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { checksOf } from '../../../goal/kind';
import { refuseFinished } from '../../../goal/life';
import { lastKnown } from '../../../goal/proof/verdict';
import { checkIdOfStep, type StepsSupport } from '../../../goal/steps';
import { stepsIn } from '../../../protocol/proof';
import { Refusal } from '../../../protocol/refusal';
import { stateName } from '../../../protocol/steps';
import { planClaims, requireClaimedStep, requireStep } from './claiming';
import { planOf, stepsCheckOf } from './plan';
import { hasEditedPlan, planPathOf } from './plan-file';
import { compareSteps, stepChangesOf, textOfStep, withPlanFile } from './reshaping';
import { decideStepsCheck, isOutdated } from './standing';

function namesOtherCheck(goal: Goal, keys: string): boolean {
  const plan = planOf(goal);
  return (
    !plan || (checksOf(goal).some(({ id }) => id === keys) && !plan.steps.some(({ key }) => key === keys))
  );
}

function stepsToJudge(
  topic: GoalFolder,
  goal: Goal,
  keys: string,
  { agent }: { agent: boolean },
): ReturnType<StepsSupport['checksToJudge']> {
  if (namesOtherCheck(goal, keys)) return undefined;
  refuseFinished(topic);
  const steps = [...new Set(keys.split(/[,，、]/).map((key) => requireStep(topic, goal, key)))];
  if (agent) {
    throw new Refusal(
      'Only a person confirms a step, in the editor or at a terminal. `goalpost prove --step KEY` claims one.',
    );
  }

  const statuses = stepsIn(lastKnown(topic, goal)) ?? [];
  return steps.map((step) => {
    const { state = 'waiting' } = statuses.find(({ key }) => key === step.key) ?? {};
    if (['claimed', 'confirmed', 'reverify'].includes(state)) {
      return { id: checkIdOfStep(step.key), ...textOfStep(step) };
    }
    const wayOn =
      state === 'ready' || state === 'waiting' ? ` \`goalpost prove --step ${step.key}\` claims it.` : '';
    throw new Refusal(
      `Only a step that is claimed or reworded is confirmed, and ${step.key} is ${stateName(state)}.${wayOn}`,
    );
  });
}

export const stepsSupport: StepsSupport = {
  checkOf: stepsCheckOf,
  decide: decideStepsCheck,
  isOutdated,
  pathOf: planPathOf,
  isDraft: hasEditedPlan,
  withPlanFile,
  changesOf: stepChangesOf,
  compare: compareSteps,
  requireStep: requireClaimedStep,
  planClaims,
  checksToJudge: stepsToJudge,
};
