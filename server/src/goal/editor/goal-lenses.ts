// The lenses of a goal.json: how it stands to its records, its counts and its verdict.
import { hasConflict } from '../../base/json/faults';
import type { Lens } from '../../core/features';
import type { FileContext } from '../../core/file';
import type { SnapshotFile } from '../file';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { findingsIn, kindOf } from '../kind';
import { unfinishedRun } from '../run-record';
import { stateOfGoal } from '../versions';
import { verdictLenses } from './check-features';

function stateLenses(topic: GoalFolder, goal: Goal | undefined): Lens[] {
  const { lineage } = topic;
  const current = lineage.current ?? '';
  const args = { topic: topic.folder };
  const said = (words: string, command = 'showHistory', more = {}): Lens => ({
    title: lineage.label(current, words),
    isState: true,
    command,
    args: { ...args, ...more },
  });
  const compared = (words: string): Lens => said(words, 'compareVersions', { from: current, draft: true });
  const reshape = (title = 'Reshape'): Lens => ({ title, command: 'reshape', args });
  const restore = { title: 'Restore', command: 'restore', args: { ...args, ask: true } };
  const update = {
    title: unfinishedRun(topic.workspace, topic.folder) ? 'Update (finish the last run)' : 'Update',
    command: 'update',
    args: { ...args, ask: true },
  };
  switch (stateOfGoal(topic, goal)) {
    case 'two drafts':
      return [
        { title: 'two drafts: it changed on disk too', isState: true },
        { title: 'Compare and Choose', command: 'chooseDraft', args },
      ];
    case 'damaged':
      if (hasConflict(topic.savedText?.text)) {
        return [said('merge conflict'), { title: 'Merge', command: 'merge', args }];
      }
      return current ? [said(`damaged; it was ${current}`), restore] : [];
    case 'merging':
      return [
        said('merged by hand, and not yet recorded'),
        { title: 'Finish Merge', command: 'merge', args },
      ];
    case 'draft':
      return [compared(`draft of ${current}`), reshape(), restore, update];
    case 'returned':
      return [compared(`draft of ${current}: a return, not yet recorded`), reshape(), restore, update];
    case 'misstamped':
      return [said('wrongly stamped'), restore];
    case 'restamped':
      return [
        said(`restamped in place, after ${lineage.currentStep?.supersedes}`),
        reshape('Record Why'),
        restore,
        update,
      ];
    case 'current':
      return [said('current'), reshape(), update];
  }
}

/** The goal is gone from the text, and not merely half typed. */
export function isGoalLost(context: FileContext): boolean {
  return (
    context.kind === 'goal' &&
    (context.document.text.trim() === '' || context.workspace.files.hasTwoDrafts(context.key))
  );
}

export function goalLenses(topic: GoalFolder, goal: Goal | undefined): Lens[] {
  const states = stateLenses(topic, goal);
  return goal ? kindOf(topic, goal).lenses(topic, goal, states, verdictLenses(topic, goal)) : states;
}

export function snapshotLenses({ named, goal }: SnapshotFile, topic: GoalFolder): Lens[] {
  const args = { topic: topic.folder };
  if (goal?.id !== named) {
    return [{ title: `immutable snapshot, but no longer ${named}`, command: 'recover', args }];
  }
  const counts = findingsIn(topic)?.countsInWords(named);
  const ifPast = topic.lineage.isRetired(named) ? 'retired' : 'superseded';
  const state = named === topic.lineage.current ? 'current' : ifPast;
  return [
    {
      title: topic.lineage.label(named, `immutable snapshot, ${state}`),
      isState: true,
      command: 'showHistory',
      args,
    },
    ...(counts ? [{ title: counts, command: 'showCorpus', args } as const] : []),
    { title: 'Compare', command: 'compareVersions', args: { ...args, from: named } },
  ];
}
