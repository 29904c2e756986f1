// The guard's state machine, for whichever event asked. It knows no agent's words.
//
//   prompt ──► with nothing owed, a turn begins, and holds are taken from what the person has left; else it goes on
//   tools  ──► new problems are told, and new topics are held
//   stop   ──► sent back, or left waiting for background work: still owed; or let through, and the person is told
import { codeOf } from '../base/host/errors';
import { isWithin } from '../base/store/paths';
import { workTreeOf } from '../base/store/repository';
import { Workspace } from '../base/store/workspace';
import { withLock } from '../base/write/lock';
import { run } from '../engine/run';
import { loadActiveTaskIn } from '../goal/nearby';
import { timeOf } from '../protocol/dates';
import type { GuardAnswer, GuardEvent } from '../protocol/guard';
import { Refusal } from '../protocol/refusal';
import { count, quote } from '../protocol/text';
import { noteActivity } from './activity';
import { Authorship } from './authorship';
import { briefAgent } from './briefing';
import type { EventContext, Inspection } from './context';
import { saveWatch } from './idle-stop';
import { inspectTree, rootAround } from './inspection';
import { markLeftWork } from './left-work';
import { formatWithinLimit } from './messages';
import { carryOwedWork } from './owed';
import { forgetOldSessions, loadSession, newSession, saveSession, type Session } from './session';
import { sessionFile } from './session-files';
import { type Answered, answerStop } from './stop';

function reportNewProblems(inspections: readonly Inspection[]): string | undefined {
  const news = inspections.flatMap(({ tree, problems }) => {
    const reported = new Set(tree.reportedToAgent);
    tree.reportedToAgent = problems.map(({ key }) => key);
    return problems.filter(({ key }) => !reported.has(key));
  });
  if (news.length === 0) return undefined;

  const lines = news.sort((a, b) => Number(b.blocksStop) - Number(a.blocksStop)).map(({ line }) => line);
  return formatWithinLimit(`Goalpost: ${count(news.length, 'new problem')}.`, lines);
}

/** A task that is met and committed ends when a new conversation begins. */
async function finishCommittedTask(workspace: Workspace): Promise<void> {
  const topic = await loadActiveTaskIn(workspace, workspace.cwd);
  if (topic === undefined) return;
  try {
    await run(workspace, 'finish', { topic, onlyIfCommitted: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** The tree that the agent is in, and each other that it has worked in since it was last judged. */
function rootsOf(workspace: Workspace, { event, session, authorship }: EventContext): string[] {
  // Outside git, the folder that the conversation began in stands for the tree.
  const isOutsideGit = workTreeOf(workspace, event.cwd) === undefined;
  const here = isOutsideGit
    ? Object.keys(session.trees).find((root) => isWithin(event.cwd, root))
    : undefined;
  const others = [...new Set(authorship.places)].flatMap((place) => workTreeOf(workspace, place) ?? []);
  return [...new Set([here ?? rootAround(workspace, event.cwd), ...others])];
}

async function answerEvent(eventContext: EventContext, inspections: Inspection[]): Promise<Answered> {
  const { event, session } = eventContext;
  if (event.type === 'stop') return answerStop(eventContext, inspections);
  if (event.type === 'after tools') return { answer: { context: reportNewProblems(inspections) } };
  if (event.type !== 'unknown') return { answer: { context: await briefAgent(eventContext, inspections) } };

  if (isUnguarded(session, inspections)) return { answer: {} };
  throw new Error(`it does not know the event ${quote(event.name)}`);
}

function isUnguarded({ notes }: Session, inspections: readonly Inspection[]): boolean {
  return inspections.every(({ isEmpty }) => isEmpty) && notes.length === 0;
}

/**
 * A client may run two events' hooks at once, as Copilot does a resumed start and its prompt. Where a later turn
 * has begun meanwhile, what this event saw is out of date: nothing is saved, and the result is false.
 */
function saveUnlessOutdated(
  workspace: Workspace,
  eventContext: EventContext,
  inspections: readonly Inspection[],
  { outcome }: Answered,
): Promise<boolean> {
  const { event, session } = eventContext;
  return withLock(workspace, sessionFile(event, ''), {}, async () => {
    const latestTurn = loadSession(workspace, event)?.turn ?? 0;
    if (latestTurn > session.turn) return false;

    saveSession(workspace, event, session);
    await saveWatch(eventContext, inspections);
    if (outcome) noteActivity(event, outcome);
    return true;
  });
}

async function inspectAll(workspace: Workspace, eventContext: EventContext): Promise<Inspection[]> {
  const inspections: Inspection[] = [];
  for (const root of rootsOf(workspace, eventContext)) {
    inspections.push(await inspectTree(eventContext, root));
  }
  return inspections;
}

/** `now` is the time to take as now, as it was given. */
export async function guard(event: GuardEvent, now: string | undefined): Promise<GuardAnswer> {
  const time = timeOf(now ?? '');
  const clock = (): number => time ?? Date.now();
  const workspace = new Workspace({ clock, cwd: event.cwd });
  const { host } = workspace;
  const stored = loadSession(workspace, event);
  const session = stored ?? newSession();
  const contextFor = (isTurnStart: boolean): EventContext => {
    const authorship = new Authorship(host, event, session.began);
    return { event, session, host, isTurnStart, clock, authorship };
  };

  let eventContext = contextFor(false);
  let inspections: Inspection[] | undefined;
  if (event.type === 'prompt' && eventContext.authorship.writingTools > 0) {
    const unjudged = await inspectAll(workspace, eventContext);
    if (await carryOwedWork(eventContext, unjudged)) inspections = unjudged;
  }

  if (event.type === 'prompt' || (!stored && event.type === 'start')) {
    Object.assign(session, { turn: session.turn + 1, heldForChecks: false, reportedToUser: [] });
    for (const { tree } of inspections ?? []) tree.turn = session.turn;
    if (!inspections && event.type === 'prompt') noteActivity(event, 'prompt');
    if (!inspections) eventContext = contextFor(true);
  }
  if (!stored) forgetOldSessions(workspace);
  if (!stored && eventContext.isTurnStart) await finishCommittedTask(workspace);

  inspections ??= await inspectAll(workspace, eventContext);
  if (!stored && eventContext.isTurnStart) await markLeftWork(eventContext, inspections);
  const hasNothingToGuard = isUnguarded(session, inspections);
  const answered = await answerEvent(eventContext, inspections);
  try {
    // An answer that cannot be remembered would be given again and again, so it is not given.
    return (await saveUnlessOutdated(workspace, eventContext, inspections, answered)) ? answered.answer : {};
  } catch (error) {
    // With nothing to guard, a folder that cannot be written is no news.
    if (hasNothingToGuard && (codeOf(error) || error instanceof Refusal)) return {};
    throw error;
  }
}
