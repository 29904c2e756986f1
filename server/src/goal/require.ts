// What an operation needs of a goal's folder, each with the refusal for when it is not so.
import type { JsonDocument } from '../base/json/document';
import { isWithin } from '../base/store/paths';
import { harnessConfigPath } from '../base/store/settings';
import { unsavedIn } from '../base/write/commit';
import { Refusal } from '../protocol/refusal';
import { listed, quote } from '../protocol/text';
import { readGoal, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { contentOf, lostInWords, stateOfGoal } from './versions';

/** A line that cannot be read may be a retirement or an exclusion, so nothing is decided without it. */
export function requireLog({
  log: {
    unreadable: [line],
    document,
  },
}: GoalFolder): void {
  if (line) {
    throw new Refusal(
      `The log is damaged, and must be fixed first: goals/lineage.jsonl, ${document?.describe(line)}`,
    );
  }
}

export function requireGoalIn(document: JsonDocument | undefined, name: string): Goal {
  if (!document) throw new Refusal(`${name} does not exist.`);
  const [fault] = document.faults;
  const goal = readGoal(document);
  if (!goal) {
    throw new Refusal(
      `${name} is not a valid goal: ${fault ? document.describe(fault) : 'it has no goal_statement, dimensions or completion_condition.'}`,
    );
  }
  return goal;
}

/** goal.json as the user sees it, unsaved edits included. */
export function requireGoal(goalFolder: GoalFolder): Goal {
  return requireGoalIn(
    goalFolder.workspace.files.unsaved(goalFolder.paths.goal) ?? goalFolder.savedText,
    'goal.json',
  );
}

export function refuseTwoDrafts({ workspace, paths }: GoalFolder): void {
  if (workspace.files.hasTwoDrafts(paths.goal)) {
    throw new Refusal(
      'There are two drafts: goal.json changed on disk while it had unsaved edits. Choose one first.',
      'two-drafts',
      paths.goal,
    );
  }
}

export function requireCurrent(goalFolder: GoalFolder): string {
  return goalFolder.lineage.current ?? requireGoal(goalFolder).id;
}

/** By id, alias, or the first digits of an id. */
export function requireVersion({ lineage, name }: GoalFolder, wanted: string): string {
  const prefix = `gv-${wanted.replace(/^gv-/, '')}`;
  const aliased = lineage.aliased(wanted);
  if (aliased.length > 1) {
    throw new Refusal(`The alias ${quote(wanted)} is ambiguous: it names ${listed(aliased)}. Give the id.`);
  }
  const [version, other] =
    aliased.length > 0
      ? aliased
      : lineage.versions.filter((id) => prefix.length > 6 && id.startsWith(prefix));
  if (!version || other) {
    throw new Refusal(
      `${quote(wanted)} does not name one version of ${name}. It has ${listed(lineage.versions.toReversed())}.`,
    );
  }
  return version;
}

export function versionOrCurrent(goalFolder: GoalFolder, wanted: string | undefined): string {
  return wanted === undefined ? requireCurrent(goalFolder) : requireVersion(goalFolder, wanted);
}

export function requireContent(goalFolder: GoalFolder, version: string): Goal {
  const goal = contentOf(goalFolder, version);
  if (!goal) throw new Refusal(lostInWords(goalFolder, version));
  return goal;
}

export const FINISH_THE_MERGE =
  'Git is still merging this goal. Finish with `goalpost merge`, which mints it with both versions as its parents.';

export function refuseUnfinishedMerge(goalFolder: GoalFolder, goal: Goal): void {
  if (stateOfGoal(goalFolder, goal) === 'merging') throw new Refusal(FINISH_THE_MERGE, 'merging');
}

/** The harness reads the disk, so a record must not rest on text that is only in an editor. */
export function refuseUnsavedInputs({ workspace, folder, paths }: GoalFolder): void {
  const { files } = workspace;
  const isInput = (path: string): boolean =>
    isWithin(path, paths.findings) ||
    isWithin(path, paths.goals) ||
    path === paths.index ||
    path === harnessConfigPath(workspace, folder);
  const unsaved = [...files.open.keys()].find((path) => files.unsaved(path) && isInput(path));
  if (unsaved) throw unsavedIn(paths.shown(unsaved), unsaved);
}
