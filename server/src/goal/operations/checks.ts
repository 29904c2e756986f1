import type { Outcome } from '../../core/operation';
import { aList, optional } from '../../core/parameters';
import { easingInWords, verdictInWords } from '../../protocol/proof';
import { AT, RUNNING } from '../common-parameters';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { baseOfDraft } from '../goal-state';
import { baseOfAnyDraft, findingsIn, kindOf } from '../kind';
import { topicOperation } from '../operation';
import { easingsBetween, easingsUpTo } from '../proof/easing-history';
import { decideRun, runChecks } from '../proof/run-checks';
import {
  type DecisionFields,
  decisionLines,
  fieldsOf,
  nearMissWarnings,
  unreadableWarnings,
} from '../reports/checks';
import { asJunit } from '../reports/junit';
import { requireContent, requireGoal, requireVersion } from '../require';
import { contentOf } from '../versions';

/** goal.json as the user sees it, or the version named. */
function goalAt(topic: GoalFolder, at: string | undefined): Goal {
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
  async prepare(start, args, controls): Promise<Outcome<DecisionFields & { draft_of: string | null }>> {
    const goal = goalAt(start, args.at);
    const past = args.at !== undefined;
    findingsIn(start)?.require([start.lineage.current ?? '', goal.id]);

    const run = await runChecks(start, goal, { ...args, past }, controls);
    const { topic, warnings } = run;
    const decision = decideRun(run, { past, stored: true });
    const base = args.at === undefined ? baseOfDraft(topic.lineage, goal) : undefined;

    const old = base === undefined ? undefined : contentOf(topic, base);
    const kind = kindOf(topic, goal);
    // Where a person must confirm an easing, the report tells of it.
    const earlierEasings = kind.needsPerson ? [] : easingsUpTo(topic, goal.id);
    return {
      result: {
        ...fieldsOf(topic, goal, decision),
        draft_of: (past ? undefined : baseOfAnyDraft(topic, goal)) ?? null,
      },
      summary: `Checks ${verdictInWords(decision.checks)} in ${topic.name}.`,
      report: decisionLines(topic, goal, decision),
      warnings: [
        ...(base ? [`These are the checks of a draft of ${base} that is ${kind.words.unminted}.`] : []),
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
