import { prettyJson } from '../../base/json/values';
import { fileOperation, type Outcome } from '../../core/operation';
import { aNumber, aText, optional } from '../../core/parameters';
import { jsonText } from '../../core/sections';
import { requireRound } from '../harnery/require';

export const refusedPlan = fileOperation({
  summary: "print a plan's latest text, as a draft to fix",
  command: { name: 'plan refused', example: '.harnery/governors/GOAL/plans/PLAN > draft.plan.json' },
  scope: 'reads files',
  parameters: {
    folder: aText("the plan's folder", '<plan-dir>', { names: 'path' }),
    round: optional(aNumber('this round of its review instead', '--round <n>')),
  },
  prepare(workspace, { folder, round }): Outcome<{ text: string }> {
    const plan = requireRound(workspace, folder, round);
    return {
      result: { text: prettyJson(plan) },
      print: { text: () => jsonText(plan), json: () => jsonText(plan) },
    };
  },
});
