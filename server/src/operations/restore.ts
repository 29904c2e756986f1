import { differences } from '../goal/difference';
import { readGoal, stamped } from '../goal/goal';
import { sameStep } from '../goal/history';
import { snapshotStep } from '../goal/lineage';
import { writing } from '../workspace/commit';
import { findVersion, lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { section } from './reports';
import { requireCurrent } from './require';

/** Undoes an edit that was never minted. */
export async function restore(topic: Topic): Promise<Outcome<'restore'>> {
  const version = requireCurrent(topic);
  const before = topic.workspace.files.peek(topic.paths.goal);
  const draft = before && readGoal(before);
  if (draft?.id === version && (draft.stamp ?? version) === version)
    throw new Refusal(`No change to undo: goal.json is ${version}.`);
  const found =
    topic.saved?.id === version
      ? { goal: topic.saved, source: 'the saved file' }
      : await findVersion(topic, version);
  if (!found) throw new Refusal(lostInWords(topic, version));
  const { goal, source } = found;
  // After A → B → A the snapshot tells of A's first time, and goal.json must tell of its second.
  const step = topic.lineage.currentStep;
  const tellsOfStep =
    (goal.stamp ?? version) === version &&
    step &&
    sameStep(snapshotStep({ path: '', named: version, goal }), step);
  const document = step && !tellsOfStep ? stamped(goal.document, step) : goal.document;
  const discarded = draft ? differences(goal, draft) : [];
  return {
    result: { version, discarded },
    report: [`goal.json is ${version} again, from ${source}.`, ...section('Edits undone', discarded)],
    changes: writing(topic.paths.goal, before, document.source),
  };
}
