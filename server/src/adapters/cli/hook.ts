// `goalpost hook`. A hook that fails may block the agent's tools, so whatever happens it exits 0.
import { parseArgs } from 'node:util';
import { claimEvent, isFirstTime, lastSeenPathOf, standardInput, tryToWrite } from '../../base/host/hook-io';
import { objectOf, stringOf } from '../../base/json/values';
import { noteActivity } from '../../guard/activity';
import type { Adapter } from '../../guard/agents/adapter';
import { agentCalled } from '../../guard/agents/all';
import { claudeCode } from '../../guard/agents/claude-code';
import type * as CodeNow from '../../guard/code-now';
import { answerBeforeTool, isAsLastSeen, isIdleStop } from '../../guard/quick-answers';
import { sessionFile, sessionKey } from '../../guard/session-files';
import type * as Program from '../../program';
import type { GuardAnswer, GuardEvent } from '../../protocol/guard';
import { escapeForTerminal, messageOf } from '../../protocol/text';

/** An installed line may carry words that only a shell reads, so nothing is refused. */
const { values: flags } = parseArgs({
  options: { agent: { type: 'string' }, now: { type: 'string' } },
  strict: false,
});

async function askEngine(event: GuardEvent, agent: Adapter): Promise<GuardAnswer> {
  const kind = `${event.type}${event.isRepeatedStop ? ' again' : ''}`.replaceAll(' ', '-');
  const release = claimEvent(sessionFile(event, `answered-${kind}`), `${agent.name} ${process.argv[1]}`);
  if (!release) return {};

  try {
    if (event.type === 'prompt') noteActivity(event, 'prompt');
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

async function answer(event: GuardEvent, agent: Adapter): Promise<GuardAnswer> {
  switch (event.type) {
    case 'ignored':
      return {};
    case 'before tool':
      noteActivity(event, 'before');
      return answerBeforeTool(event);
    case 'after tools':
      noteActivity(event, 'after');
      return isAsLastSeen(event) ? {} : askEngine(event, agent);
    case 'stop':
      return (await isIdleStop(event, fingerprintOf)) ? {} : askEngine(event, agent);
    default:
      tryToWrite(lastSeenPathOf(agent.name), '\n', 'w');
      return askEngine(event, agent);
  }
}

async function reply(): Promise<string> {
  let agent = claudeCode;
  let event: GuardEvent | undefined;
  try {
    agent = agentCalled(stringOf(flags.agent) ?? agent.name);
    event = agent.decode(objectOf(JSON.parse(standardInput())));
    return agent.encode(await answer(event, agent), event.name);
  } catch (error) {
    const wasReported = event !== undefined && !isFirstTime(sessionKey(event));
    if (wasReported) return '';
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
