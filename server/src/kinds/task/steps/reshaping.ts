// A plan's next version, and what it costs: which steps carry, are to re-verify, are new, and are dropped.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { JsonDocument } from '../../../base/json/document';
import { formatLikePrettier } from '../../../base/json/prettier';
import { unsavedIn } from '../../../base/write/commit';
import { section } from '../../../core/sections';
import { workTreeFor } from '../../../goal/checks/command-folder';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { lastKnown } from '../../../goal/proof/verdict';
import { requireGoalIn } from '../../../goal/require';
import { checkIdOfStep, type StepsSupport } from '../../../goal/steps';
import { contentOf } from '../../../goal/versions';
import { type CheckChange, type CheckText, stepsIn } from '../../../protocol/proof';
import { Refusal } from '../../../protocol/refusal';
import { stateInWords } from '../../../protocol/steps';
import { testInWords } from '../../../protocol/tests';
import { listed } from '../../../protocol/text';
import { verifyOfStep } from './history';
import { changesIn, fateOf, matchSteps } from './matching';
import { planOf, type WordedStep } from './plan';
import { planPathOf, requirePlanIn, type WrittenPlan } from './plan-file';

const IF_MOVED = 'If it has moved, run `goalpost reshape --plan FILE --rationale TEXT`.';

/** Steps that were edited in goal.json itself are taken as they are there. */
export function withPlanFile(
  topic: GoalFolder,
  goal: Goal,
  given: string | undefined,
  isPreview: boolean,
): Goal {
  const { workspace, lineage } = topic;
  const path = given ?? planPathOf(topic, goal);
  const isTyped = !isDeepStrictEqual(
    planOf(goal)?.steps,
    planOf(contentOf(topic, lineage.current ?? ''))?.steps,
  );
  if (path === undefined || (isTyped && given === undefined)) return goal;
  if (isTyped) {
    throw new Refusal(
      `goal.json has edits to its steps, which ${basename(path)} would replace. Reshape or restore it first.`,
    );
  }

  if (given === undefined && !workspace.files.peek(path)) {
    if (goal.id !== lineage.current) return goal;
    throw new Refusal(`${basename(path)} is gone, and the task's steps stand as they were. ${IF_MOVED}`);
  }
  if (!isPreview && workspace.files.unsaved(path)) throw unsavedIn(basename(path), path);
  const plan = requirePlanIn(workspace, workTreeFor(topic) ?? topic.folder, path);
  if (isDeepStrictEqual({ file: undefined, ...plan }, planOf(goal))) return goal;
  return requireGoalIn(new JsonDocument(formatLikePrettier({ ...goal.content, plan })), 'The task');
}

export function textOfStep(step: WordedStep): CheckText {
  return { assertion: step.title, verify: verifyOfStep(step) };
}

export function stepChangesOf(before: Goal, after: Goal): CheckChange[] {
  const { pairs, dropped } = matchSteps(planOf(before), planOf(after));
  const changed = pairs.filter((pair) => fateOf(pair) !== 'carry');
  return [
    ...changed.map(({ now, was }) => ({
      id: checkIdOfStep((was ?? now).key),
      before: was ? textOfStep(was) : null,
      after: textOfStep(now),
      eased: was !== undefined,
    })),
    ...dropped.map((was) => ({
      id: checkIdOfStep(was.key),
      before: textOfStep(was),
      after: null,
      eased: true,
    })),
  ];
}

/** For the version's own record of what changed. */
export function stepDifferences(before: Goal, after: Goal): string[] {
  const { pairs, dropped } = matchSteps(planOf(before), planOf(after));
  const verbs = { carry: undefined, reverify: 'reworded', gap: 'added' };
  const lines = [
    ...pairs.flatMap((pair) => (verbs[fateOf(pair)] ? `steps: ${verbs[fateOf(pair)]} ${pair.now.key}` : [])),
    ...dropped.map(({ key, title }) => `steps: removed ${key} (${title})`),
  ];
  return lines.length > 0 ? lines : ['steps: their keys, order or dependencies changed'];
}

export const compareSteps: StepsSupport['compare'] = (topic, before, after) => {
  if (!planOf(before) && !planOf(after)) return undefined;
  const matching = matchSteps(planOf(before), planOf(after));
  const statuses = new Map(stepsIn(lastKnown(topic, before, true))?.map((step) => [step.key, step]));
  const lineOf = (step: WordedStep, was: WordedStep | undefined, verb: string): string => {
    const status = was && statuses.get(was.key);
    const tests = status?.tests.length ? `; ${listed(status.tests.map(testInWords), 10)}` : '';
    return `${step.key}: ${step.title}${status ? ` (${verb} ${stateInWords(status)}${tests})` : ''}`;
  };
  const linesOf = (fate: string, verb: string): string[] =>
    matching.pairs.filter((pair) => fateOf(pair) === fate).map(({ now, was }) => lineOf(now, was, verb));

  return {
    steps: changesIn(matching),
    sections: [
      ...section('Carry', linesOf('carry', 'still')),
      ...section('Re-verify', linesOf('reverify', 'was')),
      ...section('Gap', linesOf('gap', '')),
      ...section(
        'Drop',
        matching.dropped.map((step) => lineOf(step, step, 'was')),
      ),
    ],
  };
};

export function wayOnFrom({ isGone }: WrittenPlan): string {
  return isGone ? IF_MOVED : 'Mend it and reshape, or undo the edit.';
}
