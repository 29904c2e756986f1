// What an agent is told of the goals: when its conversation starts, and again when they have changed.
import { sha256 } from '../base/json/canonical';
import { shownPath } from '../base/store/paths';
import type { GoalFolder } from '../goal/goal-folder';
import { kindOf } from '../goal/kind';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { dueInWords } from '../goal/reports/checks';
import { topicSummary } from '../goal/summary';
import { verdictInWords } from '../protocol/proof';
import { listed, shorten } from '../protocol/text';
import type { EventContext, Inspection } from './context';
import { claimedStepsIn, heldGoal, judgementsIn } from './holds';
import { commandHint, formatWithinLimit } from './messages';
import type { Hold } from './session';

const MOST_TOPICS = 8;

const HEADING = 'Goalpost guards these goals. `goalpost checks` decides them.';

function topicInWords(topic: GoalFolder, root: string, { isHeld }: Hold): string {
  const summary = topicSummary(topic);
  const open = summary.checks
    .filter(({ status }) => status !== 'met')
    .map(({ id, note }) => `${id} (${note})`);
  const parts = [
    verdictInWords(summary.checks),
    open.length > 0 && `not met: ${listed(open)}`,
    dueInWords({ ...summary, open_checks: [] }),
  ];
  const held = isHeld ? ' It must be met before work on it ends.' : '';
  return `${shownPath(topic.folder, root)} ${summary.version}: ${parts.filter(Boolean).join('; ')}.${held} The goal: ${shorten(summary.statement, 250)}`;
}

/** Other steps are ready once one is claimed or judged. */
function progressOf(topic: GoalFolder): string {
  const claims = claimedStepsIn(topic).size;
  return claims > 0 ? ` ${claims} ${judgementsIn(topic).size}` : '';
}

export async function briefAgent(
  { event, session, host }: EventContext,
  [inspection]: readonly Inspection[],
): Promise<string | undefined> {
  if (!inspection) return undefined;
  const { workspace, root, tree } = inspection;

  // A finished task, or a colleague's, is none of its business.
  const told = inspection.topics
    .flatMap((topic) => {
      const hold = tree.topics[topic.folder];
      const goal = hold && heldGoal(topic, hold);
      const kind = kindOf(topic, goal);
      const couldHold = hold && kind.holdsAgent({ isActive: hold.isActive, requiresMet: true });
      return couldHold ? [{ topic, hold, goal, kind }] : [];
    })
    .sort(
      (a, b) =>
        Number(b.hold.isActive) - Number(a.hold.isActive) || Number(b.hold.isHeld) - Number(a.hold.isHeld),
    );

  const briefing = sha256(
    told
      .map(({ topic, hold }) => `${topic.folder} ${hold.version} ${hold.isHeld}${progressOf(topic)}`)
      .join('\n'),
  );
  const isNews = event.type === 'start' || briefing !== session.briefing;
  const hadGoals = session.briefing !== briefing && session.briefing !== '';
  session.briefing = briefing;
  if (!isNews) return undefined;
  if (told.length === 0) {
    return hadGoals
      ? 'Goalpost: the goal that you were told of is over. Nothing holds you to it.'
      : undefined;
  }

  const lines: string[] = [];
  for (const { topic, hold, goal, kind } of told.slice(0, MOST_TOPICS)) {
    const loaded = await loadTopicWithEvidence(workspace, topic.folder);
    lines.push(...((goal && kind.brief?.(loaded, goal)) ?? [topicInWords(loaded, root, hold)]));
  }
  if (told.length > MOST_TOPICS) lines.push(`${told.length - MOST_TOPICS} more: see \`goalpost topics\`.`);
  return formatWithinLimit(HEADING + commandHint(host), lines);
}
