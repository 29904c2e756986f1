import { planWrite } from '../../base/write/changes';
import { copyToKeep } from '../../base/write/discarded';
import type { Outcome } from '../../core/operation';
import { section } from '../../core/sections';
import { Refusal } from '../../protocol/refusal';
import { differences } from '../difference';
import { readGoal, withDeclaredVersion } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { goalState, type GoalState } from '../goal-state';
import { sameStep } from '../history';
import { kindOf } from '../kind';
import { topicOperation } from '../operation';
import { stepOf } from '../records';
import { refuseTwoDrafts, requireCurrent } from '../require';
import { findVersion, lostInWords } from '../versions';

function versionToRestore(topic: GoalFolder, state: GoalState): string {
  const { lineage, seenVersions, saved, workspace, paths } = topic;
  const current = requireCurrent(topic);
  if (state === 'restamped') {
    if (topic.snapshots.has(current) || topic.recorded.includes(current)) {
      throw new Refusal(
        `Work has been recorded under ${current}, so it stays. Reshape records why it was made.`,
      );
    }
    return lineage.currentStep?.supersedes ?? current;
  }
  if (state !== 'current' || (lineage.isNew && workspace.files.unsaved(paths.goal))) return current;
  // A new goal has no records, so the last thing that it was seen to be is all there is to go back to.
  const again = seenVersions.findIndex(({ version }) => version === saved?.id);
  const seenBefore = again < 0 ? seenVersions : seenVersions.slice(0, again);
  const earlier = lineage.isNew ? seenBefore.at(-1) : undefined;
  const hasEditedPlan = saved && kindOf(topic, saved).steps?.isDraft(topic, saved);
  if (!earlier && hasEditedPlan) {
    throw new Refusal(
      `goal.json is ${current}. The edit is in the plan's file, which Goalpost never writes: undo it there. \`goalpost diff\` shows it.`,
    );
  }
  if (!earlier) throw new Refusal(`No change to undo: goal.json is ${current}.`);
  return earlier.version;
}

export const restore = topicOperation({
  summary: 'undo an edit of goal.json that was never minted, and keep a copy of it',
  command: { name: 'restore', example: 'my-topic' },
  editorCommand: 'restore',
  scope: 'writes topic',
  parameters: {},
  prepare(topic): Outcome<{ version: string; discarded: string[]; kept: string | null }> {
    const { workspace, paths, savedText, lineage } = topic;
    refuseTwoDrafts(topic);
    const seen = workspace.files.unsaved(paths.goal) ?? savedText;
    const draft = seen && readGoal(seen);
    const version = versionToRestore(topic, goalState(lineage, draft));
    const found =
      topic.saved?.id === version
        ? { goal: topic.saved, source: 'the saved file' }
        : findVersion(topic, version);
    if (!found) throw new Refusal(lostInWords(topic, version));
    const { goal, source } = found;
    // After A → B → A the snapshot tells of A's first time, and goal.json must tell of its second.
    const step = lineage.step(version);
    const tellsOfStep =
      !step || ((goal.declaredVersion ?? version) === version && sameStep(stepOf(version, goal), step));
    const text = (tellsOfStep ? goal.document : withDeclaredVersion(goal.document, step)).source;
    const lost = new Set(
      [seen?.source, savedText?.source].filter((each): each is string => !!each && each !== text),
    );
    const copies = [...lost].map((each) => copyToKeep(workspace, paths.goal, each));
    const discarded = draft ? differences(goal, draft) : [];
    const where = copies.map(({ path }) => `What it replaced is kept in ${path}`);
    return {
      result: { version, discarded, kept: copies[0]?.path ?? null },
      summary: [`Restored ${version} in ${topic.name}.`, ...where].join(' '),
      report: [
        `goal.json is ${version} again, from ${source}.`,
        ...where,
        ...section('Edits undone', discarded),
      ],
      changes: planWrite(paths.goal, savedText, text),
      absorbs: paths.goal,
      discarded: copies,
    };
  },
});
