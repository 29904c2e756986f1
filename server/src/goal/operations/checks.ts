import { topicOperation, type Outcome } from '../../core/operation';
import { aList, optional } from '../../core/parameters';
import { unreadableWarnings } from '../../kinds/research/membership-text';
import { requireCorpus } from '../../kinds/research/require';
import type { Topic } from '../../kinds/research/topic';
import { taskFieldsOf, type TaskFields } from '../../kinds/task/review';
import { easingInWords, verdictInWords, type Decision } from '../../protocol/proof';
import { commandFolder } from '../checks/command-folder';
import { AT, RUNNING } from '../common-parameters';
import { taskOf, type Goal } from '../goal';
import { baseOfDraft } from '../goal-state';
import { easingsBetween, easingsUpTo } from '../proof/easing-history';
import { decideRun, runChecks } from '../proof/run-checks';
import { decisionLines, nearMissWarnings } from '../reports/checks';
import { asJunit } from '../reports/junit';
import { requireContent, requireGoal, requireVersion } from '../require';
import { contentOf } from '../versions';

/** goal.json as the user sees it, or the version named. */
function goalAt(topic: Topic, at: string | undefined): Goal {
  return at === undefined ? requireGoal(topic) : requireContent(topic, requireVersion(topic, at));
}

export const checks = topicOperation({
  summary:
    'decide each check and give the verdict; it writes nothing in the project, and exits 0 only when the goal is met',
  command: { name: 'checks', example: 'my-topic --run --format junit', formats: ['text', 'junit'] },
  editorCommand: 'runChecks',
  tool: {
    name: 'checks',
    takes: ['topic'],
    description:
      "Decide a goal's checks and give its verdict. A command runs only if the owner has allowed it.",
  },
  scope: 'reads topic',

  parameters: { ...RUNNING, at: AT, only: optional(aList('run the commands of these checks alone')) },
  async prepare(
    start,
    args,
    controls,
  ): Promise<Outcome<Decision & TaskFields & { draft_of: string | null; directory: string }>> {
    const goal = goalAt(start, args.at);
    const past = args.at !== undefined;
    requireCorpus(start, [start.lineage.current ?? '', goal.id]);

    const run = await runChecks(start, goal, { ...args, past }, controls);
    const { topic, warnings } = run;
    const decision = decideRun(run, { past, stored: true });
    const base = args.at === undefined ? baseOfDraft(topic.lineage, goal) : undefined;
    const old = base === undefined ? undefined : contentOf(topic, base);
    // A task's screen tells of its own.
    const earlierEasings = taskOf(goal) ? [] : easingsUpTo(topic, goal.id);
    return {
      result: {
        ...decision,
        ...taskFieldsOf(topic, goal, decision),
        draft_of: base ?? null,
        directory: commandFolder(topic, goal),
      },
      summary: `Checks ${verdictInWords(decision.checks)} in ${topic.name}.`,
      report: decisionLines(topic, goal, decision),
      warnings: [
        ...(base ? [`These are the checks of a draft of ${base} that is not minted.`] : []),
        ...(old ? easingsBetween(topic, old, goal) : earlierEasings).map(easingInWords),
        ...warnings,
        ...nearMissWarnings(decision),
        ...unreadableWarnings(topic),
      ],
      // A draft that is met says nothing of the goal that it moved from.
      failed: decision.verdict !== 'met' || base !== undefined,
      print: { junit: () => asJunit(topic.name, decision) },
    };
  },
});
