// The guard's state machine, for whichever event asked. It knows no agent's words.
//
//   prompt ──► a turn begins: holds are taken from what the person has left
//   tools  ──► new problems are told, and new topics are held
//   stop   ──► sent back, and the turn goes on; or let through, and the person is told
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
import { Authorship } from './authorship';
import { briefAgent } from './briefing';
import { saveWatch } from './idle-stop';
import { type EventContext, type Inspection, inspectTree, rootAround } from './inspection';
import { formatWithinLimit } from './messages';
import { forgetOldSessions, loadSession, newSession, saveSession } from './session';
import { sessionFile } from './session-files';
import { answerStop } from './stop';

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
  const others = authorship.places.flatMap((place) => workTreeOf(workspace, place) ?? []);
  const unjudged = session.isPending
    ? Object.keys(session.trees).filter((root) => workspace.host.statOf(root))
    : [];
  return [...new Set([here ?? rootAround(workspace, event.cwd), ...others, ...unjudged])];
}

async function answerEvent(eventContext: EventContext, inspections: Inspection[]): Promise<GuardAnswer> {
  const { event } = eventContext;
  if (event.type === 'stop') return answerStop(eventContext, inspections);
  if (event.type === 'unknown') throw new Error(`it does not know the event ${quote(event.name)}`);

  return {
    context:
      event.type === 'after tools'
        ? reportNewProblems(inspections)
        : await briefAgent(eventContext, inspections),
  };
}

/**
 * A client may run two events' hooks at once, as Copilot does a resumed start and its prompt. Where a later turn
 * has begun meanwhile, what this event saw is out of date: nothing is saved, and the result is false.
 */
function saveUnlessOutdated(
  workspace: Workspace,
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<boolean> {
  const { event, session } = eventContext;
  return withLock(workspace, sessionFile(event, ''), {}, async () => {
    const latestTurn = loadSession(workspace, event)?.turn ?? 0;
    if (latestTurn > session.turn) return false;

    saveSession(workspace, event, session);
    await saveWatch(eventContext, inspections);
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

  const isTurnStart = event.type === 'prompt' || (!stored && event.type === 'start');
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
  const inspections: Inspection[] = [];
  for (const root of rootsOf(workspace, eventContext)) {
    inspections.push(await inspectTree(eventContext, root));
  }

  if (inspections.every(({ isEmpty }) => isEmpty) && session.notes.length === 0) {
    // With nothing to guard, a folder that cannot be written is no news.
    await saveUnlessOutdated(workspace, eventContext, inspections).catch((error: unknown) => {
      if (!codeOf(error) && !(error instanceof Refusal)) throw error;
    });
    return {};
  }

  const answer = await answerEvent(eventContext, inspections);
  // An answer that cannot be remembered would be given again and again, so it is not given.
  return (await saveUnlessOutdated(workspace, eventContext, inspections)) ? answer : {};
}
