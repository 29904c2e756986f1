import { isDeepStrictEqual } from 'node:util';
import type { JsonDocument } from '../../base/json/document';
import { append, remove, set } from '../../base/json/edits';
import { objectOf } from '../../base/json/values';
import type { Problem } from '../../core/rule';
import { checkInWords, type CheckText, type Easing } from '../../protocol/proof';
import type { Edit } from '../../protocol/span';
import { quote } from '../../protocol/text';
import { recordedFolderOf } from '../checks/command-folder';
import { methodOf } from '../checks/verify';
import { goalRule } from '../file';
import { sidesBeingMerged } from '../git-merge';
import type { Check, Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { baseOfDraft } from '../goal-state';
import { checksOf } from '../kind';
import { easedByMerge, easingsBetween } from '../proof/easing-history';
import { isStepId } from '../steps';
import { contentOf, stateOfGoal } from '../versions';

const CHECKS = ['completion_condition', 'checks'];

/** Against the version that it was edited from or, in a merge, against both parents. */
function easingsOfDraft(topic: GoalFolder, goal: Goal): { before: Goal; easing: Easing }[] {
  const against = (before: Goal): { before: Goal; easing: Easing }[] =>
    easingsBetween(topic, before, goal).map((easing) => ({ before, easing }));

  const sides = sidesBeingMerged(topic.workspace, topic.folder);
  if (sides && stateOfGoal(topic, goal) === 'merging') {
    return easedByMerge(topic, [sides.ours, sides.theirs], goal).flatMap(({ id, parent }) =>
      against(parent).filter(({ easing }) => easing.id === id),
    );
  }

  const base = baseOfDraft(topic.lineage, goal);
  const before = base ? contentOf(topic, base) : undefined;
  return before ? against(before) : [];
}

function folderProblem(document: JsonDocument, before: Goal): Omit<Problem, 'message'> {
  const folder = recordedFolderOf(before);
  const edits = (): Edit[] =>
    folder === undefined ? remove(document, ['run_in']) : set(document, ['run_in'], folder);
  return { span: document.span(['run_in']), fixes: [{ title: 'Put the folder back', edits }] };
}

function testsProblem(document: JsonDocument, { content }: Goal): Omit<Problem, 'message'> {
  const now = objectOf(document.value);
  const moved = ['kind', 'tests', 'baseline', 'plan'].filter(
    (key) => !isDeepStrictEqual(now[key], content[key]),
  );
  const [key = 'tests'] = moved;
  return {
    span: document.keySpan([key]),
    fixes: [{ title: `Put ${quote(key)} back`, edits: () => set(document, [key], content[key]) }],
  };
}

/** `check` is undefined where the draft has removed it. */
function textProblem(
  document: JsonDocument,
  id: string,
  was: CheckText,
  check: Check | undefined,
): Omit<Problem, 'message'> {
  const title = `Put ${quote(id)} back`;
  const original = { id, assertion: was.assertion, ...(was.verify && { verify: was.verify }) };
  if (!check) {
    return {
      span: document.span(CHECKS),
      fixes: [{ title, edits: () => append(document, CHECKS, [original]) }],
    };
  }

  return {
    span: document.span([...check.path, check.verify === was.verify ? 'assertion' : 'verify']),
    fixes: [{ title, edits: () => set(document, check.path, original) }],
  };
}

export default goalRule({
  code: 'check/eased',
  severity: 'warning',
  explanation:
    "The draft removes a check that is not met, loosens its threshold, or changes it in a way that cannot be shown to be stricter. A command counts as met only by a result on today's evidence. Easing is allowed, and Reshape, the log, the review and later receipts will all say so.",
  fix: 'Put the check back as it was.',
  kinds: ['goal'],
  aboutRecords: true,
  assumesIntent: true,
  *check({ goal, topic, document }) {
    if (!goal || !topic) return;

    for (const { before, easing } of easingsOfDraft(topic, goal)) {
      const { id, before: was, after: now } = easing;
      const check = checksOf(goal).find((each) => each.id === id);
      const message = `This eases ${quote(id)}, which is not met: ${checkInWords(was)} → ${checkInWords(now)}`;
      const hasOnlyMoved = was.run_in !== undefined && check?.verify === was.verify;
      if (hasOnlyMoved) {
        yield { message, ...folderProblem(document, before) };
      } else if (methodOf(was.verify).kind === 'tests' || isStepId(id)) {
        yield { message, ...testsProblem(document, before) };
      } else {
        yield { message, ...textProblem(document, id, was, check) };
      }
    }
  },
});
