// Claude Code's hook format: what it hands a hook, and what it reads back.
import type { GuardAnswer, GuardEvent, ToolUse } from '../guard/events';
import { stringOf } from '../json/values';

interface ToolInput {
  file_path?: unknown;
  command?: unknown;
}

interface HookInput {
  hook_event_name?: unknown;
  session_id?: unknown;
  cwd?: unknown;
  stop_hook_active?: unknown;
  tool_input?: ToolInput | null;
  tool_calls?: { tool_input?: ToolInput | null }[];
}

const MOMENTS = new Map<string, GuardEvent['moment']>([
  ['SessionStart', 'start'],
  ['PreToolUse', 'before tool'],
  ['PostToolUse', 'after tools'],
  ['PostToolUseFailure', 'after tools'],
  ['PostToolBatch', 'after tools'],
  ['Stop', 'stop'],
  ['SubagentStop', 'ignored'],
]);

function toolsIn({ tool_input: own, tool_calls: calls = [] }: HookInput): ToolUse[] {
  const inputs = [own, ...calls.map((call) => call.tool_input)];
  return inputs.flatMap((input) =>
    input ? [{ file: stringOf(input.file_path), command: stringOf(input.command) }] : [],
  );
}

export function decodeEvent(text: string): GuardEvent {
  const input = (JSON.parse(text) ?? {}) as HookInput;
  const { hook_event_name: name, session_id: session, cwd } = input;
  if (typeof name !== 'string' || typeof session !== 'string' || typeof cwd !== 'string') {
    throw new Error('its input lacks hook_event_name, session_id or cwd');
  }

  return {
    moment: MOMENTS.get(name) ?? 'unknown',
    name,
    session,
    cwd,
    tools: toolsIn(input),
    isRepeatedStop: input.stop_hook_active === true,
  };
}

/** Empty where there is nothing to say. */
export function encodeAnswer(
  { context, denial, blockReason, userMessage }: GuardAnswer,
  eventName = '',
): string {
  const forEvent = (output: object): object => ({
    hookSpecificOutput: { hookEventName: eventName, ...output },
  });
  const reply = {
    ...(blockReason && { decision: 'block', reason: blockReason }),
    ...(userMessage && { systemMessage: userMessage }),
    ...(context && forEvent({ additionalContext: context })),
    ...(denial && forEvent({ permissionDecision: 'deny', permissionDecisionReason: denial })),
  };
  return Object.keys(reply).length > 0 ? `${JSON.stringify(reply)}\n` : '';
}
