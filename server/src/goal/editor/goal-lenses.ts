// The lenses of a goal.json: how it stands to its records, its counts and its verdict.
import { hasConflict } from '../../base/json/faults';
import type { Lens } from '../../core/features';
import type { RuleContext } from '../../engine/contexts';
import { countsInWords, tallyInWords, whyNoCounts } from '../../kinds/research/counts';
import { isResearch } from '../../kinds/research/kind';
import { membershipBlocker, selectionOfText } from '../../kinds/research/membership';
import type { Topic } from '../../kinds/research/topic';
import { dimensionEntries, taskOf, type Goal } from '../goal';
import { unfinishedRun } from '../run-record';
import { stateOfGoal } from '../versions';
import { verdictLenses } from './check-features';

const MOST_DIMENSIONS = 100;

function stateLenses(topic: Topic, goal: Goal | undefined): Lens[] {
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
export function isGoalLost(context: RuleContext): boolean {
  return (
    context.kind === 'goal' &&
    (context.document.text.trim() === '' || context.workspace.files.hasTwoDrafts(context.key))
  );
}

export function goalLenses(topic: Topic, goal: Goal | undefined): Lens[] {
  const states = stateLenses(topic, goal);
  if (!goal) return states;
  if (taskOf(goal)) {
    return [
      ...states.filter(({ command }) => command !== 'update'),
      { title: 'Show Task', command: 'showTask', args: { topic: topic.folder } },
      ...verdictLenses(topic, goal),
    ];
  }
  const { current = goal.id } = topic.lineage;
  const args = { topic: topic.folder };
  const selection = selectionOfText(topic, goal);
  const corpus = membershipBlocker(topic, current) ? undefined : topic.corpus;
  const counts = {
    title: corpus ? countsInWords(corpus.counts(selection)) : whyNoCounts(topic, current),
    command: 'showCorpus',
    args,
  };
  const tallies = dimensionEntries(goal)
    .slice(0, MOST_DIMENSIONS)
    .flatMap(({ dimension, path }) =>
      corpus
        ? [
            {
              offset: goal.document.span(path).start,
              title: `${dimension}: ${tallyInWords(corpus.tally(dimension, selection))}`,
              command: 'showFindings',
              args: { ...args, dimension },
            },
          ]
        : [],
    );
  const verdicts = verdictLenses(topic, goal);
  return isResearch(topic, goal)
    ? [...states.toSpliced(1, 0, counts), ...verdicts, ...tallies]
    : [...states, ...verdicts];
}
