import { arrayOf, objectOf, prettyJson, type JsonObject } from '../../base/json/values';
import { isPlanFolder } from '../../base/store/layout';
import type { Workspace } from '../../base/store/workspace';
import { fileOperation, type Outcome } from '../../core/operation';
import { aFlag, aText } from '../../core/parameters';
import { listed } from '../../protocol/text';
import { planDifference, type PlanDifference } from '../comparison';
import { requireRound } from '../harnery/require';
import { authoredForm } from '../harnery/rounds';
import { requirePlan } from '../require';

/** A file, a plan's folder for its latest text, or FOLDER@N for a round. */
function sideOf(workspace: Workspace, given: string): JsonObject {
  const [, folder = given, round] = /^(.*)@(\d+)$/.exec(given) ?? [];
  if (isPlanFolder(folder)) {
    return requireRound(workspace, folder, round === undefined ? undefined : Number(round));
  }
  const { document, analysis } = requirePlan(workspace, given);
  return analysis.plan.stored ? authoredForm(objectOf(document.value)) : objectOf(document.value);
}

export const planDiff = fileOperation({
  summary: "compare two plans by key; each is a file, a plan's folder, or FOLDER@N for a round of its review",
  command: { name: 'plan diff', example: '.harnery/governors/GOAL/plans/PLAN@1 draft.plan.json' },
  scope: 'reads files',
  parameters: {
    from: aText('the earlier', '<a>', { names: 'path' }),
    to: aText('the later', '<b>', { names: 'path' }),
    texts: aFlag('return both texts'),
  },
  prepare(workspace, { from, to, texts }): Outcome<PlanDifference & { texts?: [string, string] }> {
    const before = sideOf(workspace, from);
    const after = sideOf(workspace, to);
    const result = planDifference(before, after);
    // The earlier text is put in the later's order, so that a diff of the two lines up by key.
    const keys = arrayOf(after.work).map((item) => objectOf(item).key);
    const aligned = {
      ...before,
      work: arrayOf(before.work).toSorted(
        (a, b) => keys.indexOf(objectOf(a).key) - keys.indexOf(objectOf(b).key),
      ),
    };
    return {
      result: { ...result, ...(texts && { texts: [prettyJson(aligned), prettyJson(after)] }) },
      summary: `${result.added.length} added, ${result.removed.length} removed, ${result.changed.length} changed: ${listed([...result.added, ...result.removed, ...result.changed]) || 'no item'}.`,
      report: result.lines.length > 0 ? result.lines : ['The plans are the same.'],
    };
  },
});
