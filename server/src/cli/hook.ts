// `goalpost hook`. Exit code 2 would block the agent's tool, so whatever happens it exits 0.
import { decodeEvent, encodeAnswer } from '../agents/claude-code';
import { sessionKey, type GuardAnswer, type GuardEvent } from '../guard/events';
import { answerBeforeTool, isAsLastSeen } from '../guard/quick-answers';
import { isFirstTime, standardInput } from '../host/hook-io';
import type * as Program from '../program';
import { escapeForTerminal, messageOf } from '../protocol/text';

function clockArgument(): string | undefined {
  const at = process.argv.indexOf('--now');
  return at < 0 ? process.env.GOALPOST_NOW : process.argv[at + 1];
}

async function answer(event: GuardEvent): Promise<GuardAnswer> {
  if (event.moment === 'ignored') return {};
  if (event.moment === 'before tool') return answerBeforeTool(event);
  if (event.moment === 'after tools' && isAsLastSeen(event)) return {};

  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the engine is a bundle of its own, which most runs never load
  const engine = require('./program.js') as typeof Program;
  return engine.guard(event, clockArgument());
}

async function reply(): Promise<string> {
  let event: GuardEvent | undefined;
  try {
    event = decodeEvent(standardInput());
    return encodeAnswer(await answer(event), event.name);
  } catch (error) {
    const wasReported = event !== undefined && !isFirstTime(sessionKey(event));
    if (wasReported) return '';
    return encodeAnswer({
      userMessage: escapeForTerminal(`Goalpost is not guarding this work: ${messageOf(error)}`),
    });
  }
}

process.stdout.on('error', () => undefined);
void reply().then((text) => process.stdout.write(text));
