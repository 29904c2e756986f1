// The guard's state machine, for whichever event asked. It knows no agent's words.
//
//   prompt ──► a turn begins: holds are taken from what the person has left
//   tools  ──► new problems are told, and new topics are held
//   stop   ──► sent back, and the turn goes on; or let through, and the person is told
import { codeOf } from '../host/errors';
import { run } from '../operations/run';
import { timeOf } from '../protocol/dates';
import type { GuardAnswer, GuardEvent } from '../protocol/guard';
import { Refusal } from '../protocol/refusal';
import { count, quote } from '../protocol/text';
import { activeTaskIn } from '../research/nearby';
import { isWithin } from '../store/paths';
import { workTreeOf } from '../store/repository';
import { Workspace } from '../store/workspace';
import { withLock } from '../write/lock';
import { Authorship } from './authorship';
import { briefAgent } from './briefing';
import { saveWatch } from './calm';
import { lookAt, rootAround, type Look, type EventContext } from './look';
import { formatWithinLimit } from './messages';
import { forgetOldSessions, loadSession, newSession, saveSession } from './session';
import { sessionFile } from './session-files';
import { answerStop } from './stop';

function reportNewProblems(looks: readonly Look[]): string | undefined {
  const news = looks.flatMap(({ tree, problems }) => {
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
  const topic = activeTaskIn(workspace, workspace.cwd);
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
  const others = authorship.places.flatMap((place) => workTreeOf(workspace, place) ?? []);
  const unjudged = session.isPending
    ? Object.keys(session.trees).filter((root) => workspace.host.statOf(root))
    : [];
  return [...new Set([here ?? rootAround(workspace, event.cwd), ...others, ...unjudged])];
}

async function answerEvent(eventContext: EventContext, looks: Look[]): Promise<GuardAnswer> {
  const { event } = eventContext;
  if (event.moment === 'stop') return answerStop(eventContext, looks);
  if (event.moment === 'unknown') throw new Error(`it does not know the event ${quote(event.name)}`);

  return {
    context:
      event.moment === 'after tools' ? reportNewProblems(looks) : await briefAgent(eventContext, looks),
  };
}

/**
 * A client may run two events' hooks at once, as Copilot does a resumed start and its prompt. Where a later turn
 * has begun meanwhile, what this event saw is out of date: nothing is saved, and the result is false.
 */
function saveUnlessOutdated(
  workspace: Workspace,
  eventContext: EventContext,
  looks: readonly Look[],
): Promise<boolean> {
  const { event, session } = eventContext;
  return withLock(workspace, sessionFile(event, ''), undefined, async () => {
    const latestTurn = loadSession(workspace, event)?.turn ?? 0;
    if (latestTurn > session.turn) return false;

    saveSession(workspace, event, session);
    await saveWatch(eventContext, looks);
    return true;
  });
}

/** `now` is the time to take as now, as it was given. */
export async function guard(event: GuardEvent, now: string | undefined): Promise<GuardAnswer> {
  const time = timeOf(now ?? '');
  const clock = (): number => time ?? Date.now();
  const workspace = new Workspace({ clock, cwd: event.cwd });
  const stored = loadSession(workspace, event);
  const session = stored ?? newSession();

  const isTurnStart = event.moment === 'prompt' || (!stored && event.moment === 'start');
  if (isTurnStart) {
    Object.assign(session, { turn: session.turn + 1, heldForChecks: false, reportedToUser: [] });
  }
  if (!stored) forgetOldSessions(workspace);
  if (!stored && isTurnStart) await finishCommittedTask(workspace);

  const eventContext = {
    event,
    session,
    host: workspace.host,
    isTurnStart,
    clock,
    authorship: new Authorship(workspace.host, event, session.began),
  };
  const looks: Look[] = [];
  for (const root of rootsOf(workspace, eventContext)) looks.push(await lookAt(eventContext, root));

  if (looks.every(({ isEmpty }) => isEmpty) && session.notes.length === 0) {
    // With nothing to guard, a folder that cannot be written is no news.
    await saveUnlessOutdated(workspace, eventContext, looks).catch((error: unknown) => {
      if (!codeOf(error) && !(error instanceof Refusal)) throw error;
    });
    return {};
  }

  const answer = await answerEvent(eventContext, looks);
  // An answer that cannot be remembered would be given again and again, so it is not given.
  return (await saveUnlessOutdated(workspace, eventContext, looks)) ? answer : {};
}
