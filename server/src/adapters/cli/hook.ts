// `goalpost hook`. A hook that fails may block the agent's tools, so whatever happens it exits 0.
import type * as CodeNow from '../../guard/code-now';
import type * as Program from '../../program';
import { parseArgs } from 'node:util';
import { claimEvent, isFirstTime, lastSeenPathOf, standardInput, tryToWrite } from '../../base/host/hook-io';
import { faultInNode } from '../../base/host/node-version';
import { objectOf, stringOf } from '../../base/json/values';
import { activityOf, mustWait, noteActivity } from '../../guard/activity';
import type { Adapter } from '../../guard/agents/adapter';
import { agentCalled, callerOf } from '../../guard/agents/all';
import { claudeCode } from '../../guard/agents/claude-code';
import { answerBeforeTool, isAsLastSeen, isIdleStop } from '../../guard/quick-answers';
import { sessionFile, sessionKey } from '../../guard/session-files';
import type { GuardAnswer, GuardEvent } from '../../protocol/guard';
import { escapeForTerminal, messageOf } from '../../protocol/text';

/** An installed line may carry words that only a shell reads, so nothing is refused. */
const { values: flags } = parseArgs({
  options: { agent: { type: 'string' }, now: { type: 'string' } },
  strict: false,
});

async function askEngine(event: GuardEvent): Promise<GuardAnswer> {
  const kind = `${event.type}${event.isRepeatedStop ? ' again' : ''}`.replaceAll(' ', '-');
  const release = claimEvent(sessionFile(event, `answered-${kind}`), process.argv.slice(1).join(' '));
  if (!release) return {};

  try {
    if (event.type === 'start') noteActivity(event, 'start');
    if (event.type === 'prompt') noteActivity(event, 'typed');
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- the engine is a bundle of its own, which most runs never load
    const engine = require('./program.js') as typeof Program;
    return await engine.guard(event, stringOf(flags.now) ?? process.env.GOALPOST_NOW);
  } finally {
    release();
  }
}

async function fingerprintOf(tree: string): Promise<string | undefined> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a far smaller bundle than the engine
  return (require('./code-now.js') as typeof CodeNow).fingerprintOfTree(tree);
}

async function answerStop(event: GuardEvent): Promise<GuardAnswer> {
  const log = activityOf(event);
  if (!(await isIdleStop(event, log, fingerprintOf))) return askEngine(event);
  noteActivity(event, mustWait(event, log) ? 'wait' : 'stop');
  return {};
}

async function answer(event: GuardEvent, agent: Adapter): Promise<GuardAnswer> {
  switch (event.type) {
    case 'ignored':
      return {};
    case 'before tool':
      noteActivity(event, 'before');
      return answerBeforeTool(event);
    case 'after tools':
      noteActivity(event, 'after');
      return isAsLastSeen(event) ? {} : askEngine(event);
    case 'stop':
      return answerStop(event);
    default:
      tryToWrite(lastSeenPathOf(agent.name), '\n', 'w');
      return askEngine(event);
  }
}

async function reply(): Promise<string> {
  let agent = claudeCode;
  let event: GuardEvent | undefined;
  try {
    agent = agentCalled(stringOf(flags.agent) ?? agent.name);
    const input = objectOf(JSON.parse(standardInput()));
    agent = callerOf(input, agent);
    event = agent.decode(input);
    const tooOld = faultInNode();
    if (tooOld) throw new Error(tooOld);
    return agent.encode(await answer(event, agent), event.name);
  } catch (error) {
    // It is said once as it happens, and at the end of each turn.
    const isFirst = event === undefined || isFirstTime(sessionKey(event));
    if (!isFirst && !(event?.type === 'stop' && !event.isRepeatedStop)) return '';
    return agent.encode(
      { userMessage: escapeForTerminal(`Goalpost is not guarding this work: ${messageOf(error)}`) },
      '',
    );
  }
}

void reply().then((text) => {
  // Node loads its streams when standard output is first used, and most hooks say nothing.
  if (text) process.stdout.on('error', () => undefined).write(text);
});
