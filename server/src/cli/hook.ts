// `goalpost hook`. Exit code 2 would block the agent's tool, so whatever happens it exits 0.
import { resolve } from 'node:path';
import {
  sessionFile,
  sessionKey,
  toolInputs,
  type HookAnswer,
  type HookEvent,
  type Watch,
} from '../guard/events';
import { existingFile, fileRevisionText, isFirstTime, standardInput, textIfAny } from '../host/hook-io';
import type * as Program from '../program';
import { escapeForTerminal, messageOf } from '../protocol/text';

const RECORDS: [RegExp, string][] = [
  [
    /[\\/]goals[\\/]goal-gv-[0-9a-f]{12}\.json$/,
    'A snapshot never changes. To change the goal, edit goal.json and run `goalpost reshape --rationale TEXT`. `goalpost recover` mends a damaged snapshot.',
  ],
  [
    /[\\/]proofs[\\/]proof-gv-[0-9a-f]{12}-[0-9a-f]{12}\.json$/,
    'A receipt never changes. `goalpost prove` writes a new one.',
  ],
  [
    /[\\/]goals[\\/]lineage\.jsonl$/,
    'Only Goalpost adds to the log: use `goalpost reshape`, `exclude`, `judge` or `retire`. `goalpost merge` resolves a conflict in it.',
  ],
];

function beforeEdit({ tool_input: input, cwd }: HookEvent): HookAnswer | undefined {
  const path = typeof input?.file_path === 'string' ? resolve(cwd, input.file_path) : undefined;
  const real = path && existingFile(path);
  const [, reason] =
    (path && real && RECORDS.find(([pattern]) => pattern.test(path) || pattern.test(real))) || [];
  if (!real || !reason || (real.endsWith('.jsonl') && !textIfAny(real)?.includes('"gv-'))) return undefined;
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: reason,
    },
  };
}

function isUnchanged(event: HookEvent): boolean {
  const watch = JSON.parse(textIfAny(sessionFile(event, 'watch.json')) ?? 'null') as Watch | null;
  const mayHideChange = ({ file_path: file, command }: ReturnType<typeof toolInputs>[number]): boolean =>
    String(file).endsWith('.json') || (watch?.partial === true && /findings|\.json/.test(String(command)));
  return (
    watch !== null &&
    !toolInputs(event).some(mayHideChange) &&
    watch.marks.every(([path, mark]) => fileRevisionText(path) === mark)
  );
}

function eventIn(text: string): HookEvent {
  const event = JSON.parse(text) as Partial<HookEvent> | null;
  if (![event?.hook_event_name, event?.session_id, event?.cwd].every((field) => typeof field === 'string'))
    throw new Error('its input lacks hook_event_name, session_id or cwd');
  return event as HookEvent;
}

async function answer(event: HookEvent): Promise<HookAnswer | undefined> {
  const name = event.hook_event_name;
  if (name === 'PreToolUse') return beforeEdit(event);
  if (name === 'SubagentStop' || (name.startsWith('PostTool') && isUnchanged(event))) return undefined;
  const at = process.argv.indexOf('--now');
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the engine is a bundle of its own, which most runs never load
  return (require('./program.js') as typeof Program).guard(
    event,
    at < 0 ? process.env.GOALPOST_NOW : process.argv[at + 1],
  );
}

async function hook(): Promise<HookAnswer | undefined> {
  let event: HookEvent | undefined;
  try {
    event = eventIn(standardInput());
    return await answer(event);
  } catch (error) {
    const says = !event || isFirstTime(sessionKey(event));
    return says
      ? { systemMessage: escapeForTerminal(`Goalpost is not guarding this work: ${messageOf(error)}`) }
      : undefined;
  }
}

process.stdout.on('error', () => undefined);
void hook().then((reply) => reply && process.stdout.write(`${JSON.stringify(reply)}\n`));
