// The agent wants to stop: whether it may, and what the person is to hear.
import { basename } from 'node:path';
import type { Host } from '../base/host/host';
import { run } from '../engine/run';
import type { GoalFolder } from '../goal/goal-folder';
import { findingsIn } from '../goal/kind';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { loadTopic } from '../goal/topics';
import { type GuardAnswer, HOOK_SECONDS, NOT_YET } from '../protocol/guard';
import { Refusal } from '../protocol/refusal';
import { count, escapeForTerminal } from '../protocol/text';
import { activityOf, mustWait } from './activity';
import type { EventContext, Inspection } from './context';
import { enforceChecks, type SentBack } from './enforce';
import { claimedStepsIn, heldGoal, workStateOf } from './holds';
import { loosenings } from './loosenings';
import { commandHint, formatWithinLimit, newsForUser } from './messages';
import { findOwedWork, holdsIn, type OwedWork } from './owed';
import type { GuardProblem } from './problems';
import type { Hold } from './session';

const FIX_FIRST = `${NOT_YET} Fix these first: this work left these behind. \`goalpost reshape --rationale TEXT\` mints an edited goal, and \`goalpost restore\` undoes the edit.`;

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

export interface Answered {
  answer: GuardAnswer;
  /** For a stop that is let through: whether its work is decided, or still owed. */
  outcome?: 'stop' | 'wait';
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

/** Whatever follows is judged from here. */
async function markJudged(inspections: readonly Inspection[]): Promise<void> {
  for (const { inspection, folder, hold } of holdsIn(inspections)) {
    const topic = await loadTopic(inspection.workspace, folder);
    const goal = hold.isHeld ? heldGoal(topic, hold) : undefined;
    Object.assign(hold, {
      rounds: 0,
      sentBackOn: '',
      hasLeftWork: false,
      claims: [...claimedStepsIn(topic).keys()],
      mark: goal ? await workStateOf(topic, goal) : '',
    });
  }
}

/** A second hook was installed for this event, and the first has just sent the agent back. */
async function isSameStop({ event }: EventContext, worked: OwedWork['goals']): Promise<boolean> {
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
): Promise<Answered> {
  const { event, session, host } = eventContext;
  const { goals, doubts } = await findOwedWork(eventContext, inspections);
  if (mustWait(event, activityOf(event))) {
    const waiting = goals.map(
      ({ folder }) =>
        `${basename(folder)} is not checked yet: the agent's background work is still running. A later stop decides it.`,
    );
    return {
      answer: { userMessage: newsForUser(session, [...session.notes.splice(0), ...doubts, ...waiting]) },
      outcome: 'wait',
    };
  }
  if (await isSameStop(eventContext, goals)) return { answer: {} };

  const userMessages = [...(await settleRecords(eventContext, inspections)), ...doubts];
  const broken = problemsToSendBack(eventContext, inspections).map(({ line }) => line);
  if (broken.length > 0) {
    session.heldForChecks = false;
    const blockReason = formatWithinLimit(FIX_FIRST, broken);
    return { answer: { blockReason, userMessage: newsForUser(session, userMessages) } };
  }

  const deadline = deadlineOf(host);
  const sentBack: SentBack[] = [];
  for (const { inspection, folder, hold, goal } of goals) {
    const topic = await loadTopic(inspection.workspace, folder);
    const enforced = await enforceChecks(eventContext, topic, hold, goal, deadline);
    if (enforced.sentBack) sentBack.push(enforced.sentBack);
    userMessages.push(...enforced.userMessages);
  }

  const leftBroken = inspections.flatMap(({ problems }) => problems).filter(({ blocksStop }) => blocksStop);
  const userMessage = newsForUser(session, [
    ...leftBroken.map(({ line }) => escapeForTerminal(`Left broken: ${line}`)),
    ...userMessages,
  ]);
  session.heldForChecks = sentBack.length > 0 && (!event.isRepeatedStop || session.heldForChecks);
  if (sentBack.length > 0) {
    const heading = [NOT_YET, ...new Set(sentBack.map(({ advice }) => advice))].join(' ') + commandHint(host);
    const blockReason = formatWithinLimit(
      heading,
      sentBack.flatMap(({ lines }) => lines),
    );
    return { answer: { blockReason, userMessage } };
  }

  await markJudged(inspections);
  return { answer: { userMessage }, outcome: 'stop' };
}
