// Which checks differ between two versions, and which of those the later one eases.
import { isDeepStrictEqual } from 'node:util';
import { type CheckChange, type CheckText, isRun } from '../../protocol/proof';
import { recordedFolderOf } from '../checks/command-folder';
import { isAsStrict, methodOf } from '../checks/verify';
import type { Goal } from '../goal';
import { checksOf, kindOf } from '../kind';

/** What a version's commands would be said to run in, where the goal records no folder. */
const USUAL_FOLDER = 'the usual folder';

/** A command that runs somewhere else is another command, so where the folder moved, it is part of the text. */
function textsOf(goal: Goal, hasMoved: boolean): { id: string; text: CheckText }[] {
  return checksOf(goal)
    .filter(({ path }) => path[0] !== 'plan')
    .map(({ id, assertion, verify }) => {
      const namesFolder = hasMoved && isRun(methodOf(verify));
      return {
        id,
        text: { assertion, verify, ...(namesFolder && { run_in: recordedFolderOf(goal) ?? USUAL_FOLDER }) },
      };
    });
}

/** A check is eased unless some check of the later version is at least as strict. */
export function checkChangesOf(before: Goal, after: Goal): CheckChange[] {
  const hasMoved = recordedFolderOf(before) !== recordedFolderOf(after);
  const old = textsOf(before, hasMoved);
  const now = textsOf(after, hasMoved);
  const isStillRequired = (was: CheckText): boolean =>
    methodOf(was.verify).kind === 'tests'
      ? !hasMoved && kindOf(undefined, before).impliedCheck?.isAsStrict(after, before) === true
      : now.some(({ text }) => text.run_in === was.run_in && isAsStrict(text, was));

  const byId = new Map(now.map(({ id, text }) => [id, text]));
  const altered = old
    .filter(({ id, text }) => !isDeepStrictEqual(byId.get(id), text))
    .map(({ id, text }) => ({
      id,
      before: text,
      after: byId.get(id) ?? null,
      eased: !isStillRequired(text),
    }));

  const oldIds = new Set(old.map(({ id }) => id));
  const added = now
    .filter(({ id }) => !oldIds.has(id))
    .map(({ id, text }) => ({ id, before: null, after: text, eased: false }));
  return [...altered, ...added, ...(kindOf(undefined, before).steps?.changesOf(before, after) ?? [])];
}
