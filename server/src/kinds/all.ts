// The list of kinds, and what each brings. Nothing else imports one.
import pinnedPrivate from './task/pinned-private';
import { GoalFolder } from '../goal/goal-folder';
import { useKinds } from '../goal/kind';
import { usePlanRunner } from '../plan/running';
import { command } from './command/kind';
import { researchFeatures } from './research/features';
import { findingsOf } from './research/findings';
import { research } from './research/kind';
import { RESEARCH_OPERATIONS } from './research/operations/all';
import { RESEARCH_RULES } from './research/rules/all';
import { hasTracesOfFindings, Topic } from './research/topic';
import { isTaskFolder, task } from './task/kind';
import { TASK_OPERATIONS } from './task/operations/all';
import { taskPlanRunner, unprovedTick } from './task/steps/editor';
import { invalidSteps, planDiffers } from './task/steps/rules';

useKinds({
  all: [task, research, command],
  // Any goal but a task may come to have findings. One that has had them keeps them, whatever it is reshaped into.
  open(workspace, folder) {
    const isPlain = isTaskFolder(workspace, folder) && !hasTracesOfFindings(workspace, folder);
    return isPlain ? new GoalFolder(workspace, folder) : new Topic(workspace, folder);
  },
  findingsIn: (folder) => (folder instanceof Topic ? findingsOf(folder) : undefined),
});

usePlanRunner(taskPlanRunner);

export const KIND_OPERATIONS = { ...TASK_OPERATIONS, ...RESEARCH_OPERATIONS };
export const KIND_RULES = [pinnedPrivate, invalidSteps, planDiffers, ...RESEARCH_RULES];
/** Of what is found in a file that is not JSON. */
export const KIND_DESCRIPTIONS = [unprovedTick];
export const KIND_FEATURES = [researchFeatures];
