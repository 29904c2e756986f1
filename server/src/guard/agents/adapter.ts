// What Goalpost must know of one agent, and the parts of a hook's format that most of them share.
// It is loaded on every tool call, so it stays light.
import { canonicalPath } from '../../base/host/canonical-path';
import { arrayOf, type JsonObject, objectOf, stringOf, stringsOf } from '../../base/json/values';
import {
  type GuardAnswer,
  type GuardEvent,
  HOOK_SECONDS,
  NOT_YET,
  PASS_IT_ON,
  type ToolUse,
} from '../../protocol/guard';

export type HookedEvent = keyof typeof HOOK_SECONDS;

/** Where an agent's settings may be. */
export interface SettingsPlaces {
  /** The agent's own folder. */
  home: string;
  project: string;
  /** Where this system's programs keep their settings. */
  configs: string;
}

export type Variables = (name: string) => string | undefined;

export interface Adapter {
  /** As it is given on the command line. */
  name: string;
  title: string;
  program: string;
  /** What it sets for the commands that it runs, and not in a person's terminal. */
  variable: string;
  /** The folder of its settings. `variable` reads the environment. */
  homeIn(userHome: string, variable: Variables): string;
  /** The file that takes our hooks, from that folder. */
  settingsFile: string;
  /** What that file must hold beside its hooks. */
  requiredSettings?: JsonObject;
  /** The events that we hook, by its names for them. */
  events: Record<string, HookedEvent>;
  /** One entry in an event's list of hooks. */
  hookEntry(line: string, event: HookedEvent): JsonObject;
  /** The files that can switch our hooks off. The first that says either way decides. */
  switchFiles(places: SettingsPlaces): string[];
  /** Undefined where these settings do not say. */
  hasHooksOff(settings: JsonObject, line: string): boolean | undefined;
  /** For a client that also runs other clients' hooks: whether it is the one that is calling. */
  isCaller?(input: HookInput, variable: Variables): boolean;
  /** What it will ask the person before it runs our hooks. */
  approval: string | undefined;
  decode(input: HookInput): GuardEvent;
  /** Empty where there is nothing to say. */
  encode(answer: GuardAnswer, eventName: string): string;
}

/** As Claude Code began them. */
export const COMMON_EVENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before tool',
  PostToolUse: 'after tools',
  Stop: 'stop',
} as const;

/** Copilot CLI and VS Code send the time with an event, and the other clients that name events so do not. */
export function isTimedCommonEvent(input: HookInput): boolean {
  return 'timestamp' in input && String(input.hook_event_name) in COMMON_EVENTS;
}

export function commandHook(command: string, event: HookedEvent): JsonObject {
  return { type: 'command', command, timeout: HOOK_SECONDS[event] };
}

export function flagOf(value: unknown): boolean | undefined {
  return typeof value === 'boolean' ? value : undefined;
}

export interface ToolCall {
  tool_name?: unknown;
  tool_input?: unknown;
}

export interface HookInput extends ToolCall, JsonObject {
  tool_calls?: ToolCall[];
}

/** An agent's tools, by what they can write. Any other may write anything. */
export interface ToolNames {
  readers: RegExp;
  editors: RegExp;
}

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

function filesEditedBy(input: unknown): string[] {
  const given = objectOf(input);
  const patches = stringsOf([input, given.command, given.patch, given.input]);
  const patched = patches.flatMap((text) =>
    [...text.matchAll(PATCHED_FILE)].map(([, file = '']) => file.trim()),
  );
  const named = stringsOf([given.file_path, given.filePath, given.notebook_path, given.path]);
  return [...named, ...patched, ...arrayOf(given.replacements).flatMap(filesEditedBy)];
}

function toolUseOf(
  { tool_name: name, tool_input: input }: ToolCall,
  { readers, editors }: ToolNames,
): ToolUse {
  const toolName = stringOf(name) ?? '';
  const isEditor = editors.test(toolName);
  const files = isEditor ? filesEditedBy(input) : [];
  const given = objectOf(input);
  const line = isEditor ? undefined : stringOf(given.command);
  const backgroundFlags = [given.run_in_background, given.is_background, given.isBackground];
  return {
    files,
    command: line,
    folders: stringsOf([given.workdir, given.working_directory, given.dir_path]),
    isOpaque: files.length === 0 && !readers.test(toolName),
    isInBackground: backgroundFlags.includes(true) || /[^&]&\s*$/.test(line ?? ''),
  };
}

/** Some clients hand our own words back as a prompt, and some send one for a subagent. */
function isTypedByPerson({ prompt, agent_id: subagent }: HookInput): boolean {
  return subagent === undefined && ![NOT_YET, PASS_IT_ON].some((ours) => stringOf(prompt)?.includes(ours));
}

export function decodeCommon(input: HookInput, events: Adapter['events'], tools: ToolNames): GuardEvent {
  const { hook_event_name: name, session_id: session, cwd } = input;
  if (typeof name !== 'string' || typeof session !== 'string' || typeof cwd !== 'string') {
    throw new Error('its input lacks hook_event_name, session_id or cwd');
  }
  const hooked = Object.hasOwn(events, name) ? events[name] : undefined;
  const type = hooked === 'prompt' && !isTypedByPerson(input) ? 'ignored' : (hooked ?? 'unknown');
  return {
    type,
    name,
    session,
    cwd: canonicalPath(cwd),
    tools: (input.tool_calls ?? [input]).map((call) => toolUseOf(call, tools)),
    isRepeatedStop: input.stop_hook_active === true,
  };
}

export function replyLine(reply: object): string {
  return Object.keys(reply).length > 0 ? `${JSON.stringify(reply)}\n` : '';
}

export function forEvent(eventName: string, output: object): object {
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
