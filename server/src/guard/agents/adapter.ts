// What Goalpost must know of one agent, and the parts of a hook's format that all four share.
// It is loaded on every tool call, so it stays light.
import { canonicalPath } from '../../base/host/canonical-path';
import { objectOf, stringOf, stringsOf, type JsonObject } from '../../base/json/values';
import { HOOK_SECONDS, NOT_YET, type GuardAnswer, type GuardEvent, type ToolUse } from '../../protocol/guard';

export type HookedEvent = keyof typeof HOOK_SECONDS;

export interface Adapter {
  /** As it is given on the command line. */
  name: string;
  title: string;
  program: string;
  /** What it sets for the commands that it runs, and not in a person's terminal. */
  variable: string;
  /** The folder of its settings. `variable` reads the environment. */
  homeIn(userHome: string, variable: (name: string) => string | undefined): string;
  /** The file that takes our hooks, from that folder. */
  settingsFile: string;
  /** What that file must hold beside its hooks. */
  requiredSettings?: JsonObject;
  /** Its name for each event that we hook. */
  events: Record<HookedEvent, string>;
  /** One entry in an event's list of hooks. */
  hookEntry(line: string, seconds: number): JsonObject;
  /** Whether its settings turn all hooks off. */
  hasHooksOff(settings: JsonObject): boolean;
  /** What it will ask the person before it runs our hooks. */
  approval: string | undefined;
  decode(input: HookInput): GuardEvent;
  /** Empty where there is nothing to say. */
  encode(answer: GuardAnswer, eventName: string): string;
}

export interface ToolCall {
  tool_name?: unknown;
  tool_input?: unknown;
}

export interface HookInput extends ToolCall {
  hook_event_name?: unknown;
  session_id?: unknown;
  cwd?: unknown;
  stop_hook_active?: unknown;
  prompt?: unknown;
  tool_calls?: ToolCall[];
  background_tasks?: unknown;
}

/** An agent's tools, by what they can write. Any other may write anything. */
export interface ToolNames {
  readers: RegExp;
  editors: RegExp;
}

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

function filesEditedBy(input: unknown): string[] {
  const { file_path: filePath, notebook_path: notebook, path, command, patch } = objectOf(input);
  const patches = stringsOf([input, command, patch]);
  const patched = patches.flatMap((text) =>
    [...text.matchAll(PATCHED_FILE)].map(([, file = '']) => file.trim()),
  );
  return [...stringsOf([filePath, notebook, path]), ...patched];
}

function toolUseOf(
  { tool_name: name, tool_input: input }: ToolCall,
  { readers, editors }: ToolNames,
): ToolUse {
  const toolName = stringOf(name) ?? '';
  const isEditor = editors.test(toolName);
  const files = isEditor ? filesEditedBy(input) : [];
  const { command, run_in_background: runsInBackground, is_background: isBackground } = objectOf(input);
  const line = isEditor ? undefined : stringOf(command);
  return {
    files,
    command: line,
    isOpaque: files.length === 0 && !readers.test(toolName),
    isInBackground: runsInBackground === true || isBackground === true || /[^&]&\s*$/.test(line ?? ''),
  };
}

/** Some clients hand a blocked stop's reason back as if the person had typed it. */
function isOurOwnPrompt({ prompt }: HookInput): boolean {
  return stringOf(prompt)?.includes(NOT_YET) ?? false;
}

export function decodeCommon(input: HookInput, events: Adapter['events'], tools: ToolNames): GuardEvent {
  const { hook_event_name: name, session_id: session, cwd } = input;
  if (typeof name !== 'string' || typeof session !== 'string' || typeof cwd !== 'string') {
    throw new Error('its input lacks hook_event_name, session_id or cwd');
  }
  const hooked = (Object.keys(events) as HookedEvent[]).find((type) => events[type] === name);
  const type = hooked === 'prompt' && isOurOwnPrompt(input) ? 'ignored' : (hooked ?? 'unknown');
  return {
    type,
    name,
    session,
    cwd: canonicalPath(cwd),
    tools: (input.tool_calls ?? [input]).map((call) => toolUseOf(call, tools)),
    isRepeatedStop: input.stop_hook_active === true,
    hasBackgroundWork: false,
  };
}

export function replyLine(reply: object): string {
  return Object.keys(reply).length > 0 ? `${JSON.stringify(reply)}\n` : '';
}

function forEvent(eventName: string, output: object): object {
  return { hookSpecificOutput: { hookEventName: eventName, ...output } };
}

export function permission(eventName: string, decision: 'deny' | 'ask', reason: string): object {
  return forEvent(eventName, { permissionDecision: decision, permissionDecisionReason: reason });
}

/** The reply that Claude Code began, and that the others mostly follow. */
export function commonReply(
  { context, denial, blockReason, userMessage }: GuardAnswer,
  eventName: string,
): object {
  return {
    ...(blockReason && { decision: 'block', reason: blockReason }),
    ...(userMessage && { systemMessage: userMessage }),
    ...(context && forEvent(eventName, { additionalContext: context })),
    ...(denial && permission(eventName, 'deny', denial)),
  };
}
