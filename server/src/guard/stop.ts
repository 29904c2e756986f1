// The agent wants to stop: whether it may, and what the person is to hear.
import { basename } from 'node:path';
import type { Host } from '../base/host/host';
import { run } from '../engine/run';
import type { Goal } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { findingsIn } from '../goal/kind';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { loadTopic } from '../goal/topics';
import { HOOK_SECONDS, NOT_YET, type GuardAnswer } from '../protocol/guard';
import { Refusal } from '../protocol/refusal';
import { count, escapeForTerminal } from '../protocol/text';
import { noteActivity } from './activity';
import { enforceChecks, isWorkedOn } from './enforce';
import { heldGoal, workStateOf } from './holds';
import type { EventContext, Inspection } from './inspection';
import { loosenings } from './loosenings';
import { commandHint, formatWithinLimit, newsForUser } from './messages';
import type { GuardProblem } from './problems';
import type { Hold } from './session';

const FIX_FIRST = `${NOT_YET} Fix these first: this work left these behind. \`goalpost reshape --rationale TEXT\` mints an edited goal, and \`goalpost restore\` undoes the edit.`;
const NOT_MET = `${NOT_YET} Fix what is below. You are held to the goal and the tests as they were when this turn began, so changing them gains nothing. If one is wrong, or you need an answer, run \`goalpost dispute --reason TEXT\` and stop.`;

/** The checks are ended this long before the client would end the hook, so that there is time to say so. */
const SPARE_SECONDS = 30;

function deadlineOf(host: Host): AbortSignal {
  const seconds = Number(host.variable('GOALPOST_HOOK_SECONDS')) || HOOK_SECONDS.stop - SPARE_SECONDS;
  return AbortSignal.timeout(seconds * 1000);
}

/** Writes into each new finding the version that it was gathered under. Returns what the person must hear. */
async function recordOrigins(topic: GoalFolder, hold: Hold): Promise<string[]> {
  const { workspace, folder, name } = topic;
  const lacking = new Set(
    findingsIn(topic)
      ?.withoutOrigin([])
      ?.flatMap(({ id, aliases }) => [id, ...aliases]),
  );
  const added = Object.keys(hold.origins).filter((id) => lacking.has(id));
  try {
    for (const under of new Set(added.map((id) => hold.origins[id]))) {
      const findings = added.filter((id) => hold.origins[id] === under);
      await run(workspace, 'stamp', { topic: folder, under, findings });
    }
    hold.origins = {};
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`${name}: ${count(added.length, 'new finding')} not stamped yet. ${error.message}`];
  }
}

/** A topic, and what the agent is held to in it. */
interface Held {
  inspection: Inspection;
  folder: string;
  hold: Hold;
}

function holdsIn(inspections: readonly Inspection[]): Held[] {
  return inspections.flatMap((inspection) =>
    inspection.topics.flatMap(({ folder }) => {
      const hold = inspection.tree.topics[folder];
      return hold ? [{ inspection, folder, hold }] : [];
    }),
  );
}

async function heldAndWorkedOn(
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<(Held & { goal: Goal })[]> {
  const worked: (Held & { goal: Goal })[] = [];
  for (const held of holdsIn(inspections).filter(({ hold }) => hold.isHeld)) {
    const topic = await loadTopic(held.inspection.workspace, held.folder);
    const goal = heldGoal(topic, held.hold);
    if (goal && (await isWorkedOn(eventContext, held.inspection, topic, held.hold, goal))) {
      worked.push({ ...held, goal });
    }
  }
  return worked;
}

async function settleRecords(
  { authorship, session }: EventContext,
  inspections: readonly Inspection[],
): Promise<string[]> {
  const messages = session.notes.splice(0);
  for (const { inspection, folder, hold } of holdsIn(inspections)) {
    const topic = await loadTopicWithEvidence(inspection.workspace, folder);
    if (authorship.mayHaveWritten) messages.push(...loosenings(topic, hold));
    messages.push(...(await recordOrigins(topic, hold)));
  }
  return messages.map(escapeForTerminal);
}

/** All so far is judged, and whatever follows is judged from here. */
async function markJudged(
  { event, session }: EventContext,
  inspections: readonly Inspection[],
): Promise<void> {
  noteActivity(event, 'stop');
  session.isPending = false;
  for (const { inspection, folder, hold } of holdsIn(inspections)) {
    const topic = await loadTopic(inspection.workspace, folder);
    const goal = hold.isHeld ? heldGoal(topic, hold) : undefined;
    Object.assign(hold, { rounds: 0, sentBackOn: '', mark: goal ? await workStateOf(topic, goal) : '' });
  }
}

/** A second hook was installed for this event, and the first has just sent the agent back. */
async function isSameStop(
  { event }: EventContext,
  worked: readonly (Held & { goal: Goal })[],
): Promise<boolean> {
  if (event.isRepeatedStop) return false;
  for (const { inspection, folder, hold, goal } of worked) {
    const workState = await workStateOf(await loadTopic(inspection.workspace, folder), goal);
    if (workState !== '' && workState === hold.sentBackOn) return true;
  }
  return false;
}

/** The agent is sent back once for what it broke. Being held for checks does not use that up. */
function problemsToSendBack(
  { event, session }: EventContext,
  inspections: readonly Inspection[],
): GuardProblem[] {
  const blockingIn = ({ problems }: Inspection): GuardProblem[] =>
    problems.filter(({ blocksStop }) => blocksStop);
  const hasNew = inspections.some((inspection) =>
    blockingIn(inspection).some(({ key }) => !inspection.tree.sentBack.includes(key)),
  );
  if (!hasNew || (event.isRepeatedStop && !session.heldForChecks)) return [];

  for (const inspection of inspections) {
    inspection.tree.sentBack.push(...blockingIn(inspection).map(({ key }) => key));
  }
  return inspections.flatMap(blockingIn);
}

export async function answerStop(
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<GuardAnswer> {
  const { event, session, host } = eventContext;
  const worked = await heldAndWorkedOn(eventContext, inspections);
  if (event.hasBackgroundWork) {
    session.isPending = worked.length > 0;
    const waiting = worked.map(
      ({ folder }) => `${basename(folder)} is not checked yet: the agent's background work is still running.`,
    );
    return { userMessage: newsForUser(session, waiting) };
  }
  if (await isSameStop(eventContext, worked)) return {};

  const userMessages = await settleRecords(eventContext, inspections);
  const broken = problemsToSendBack(eventContext, inspections);
  if (broken.length > 0) {
    session.heldForChecks = false;
    const blockReason = formatWithinLimit(
      FIX_FIRST,
      broken.map(({ line }) => line),
    );
    return { blockReason, userMessage: newsForUser(session, userMessages) };
  }

  const deadline = deadlineOf(host);
  const blockReasons: string[] = [];
  for (const { inspection, folder, hold, goal } of worked) {
    const enforced = await enforceChecks(
      eventContext,
      await loadTopic(inspection.workspace, folder),
      hold,
      goal,
      deadline,
    );
    blockReasons.push(...enforced.blockReasons);
    userMessages.push(...enforced.userMessages);
  }

  const leftBroken = inspections.flatMap(({ problems }) => problems).filter(({ blocksStop }) => blocksStop);
  session.heldForChecks = blockReasons.length > 0 && (!event.isRepeatedStop || session.heldForChecks);
  if (blockReasons.length === 0) await markJudged(eventContext, inspections);
  return {
    blockReason:
      blockReasons.length > 0 ? formatWithinLimit(NOT_MET + commandHint(host), blockReasons) : undefined,
    userMessage: newsForUser(session, [
      ...leftBroken.map(({ line }) => escapeForTerminal(`Left broken: ${line}`)),
      ...userMessages,
    ]),
  };
}
