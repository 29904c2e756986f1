// What Claude Code hands a hook, and what it reads back.
import { join } from 'node:path';
import { stateFolder } from '../host/hook-io';

export interface HookEvent {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  stop_hook_active?: boolean;
  tool_input?: ToolInput;
  tool_calls?: { tool_input?: ToolInput }[];
}

interface ToolInput {
  file_path?: unknown;
  command?: unknown;
}

export interface HookAnswer {
  /** Shown to the person. */
  systemMessage?: string;
  decision?: 'block';
  reason?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    additionalContext?: string;
    permissionDecision?: 'deny';
    permissionDecisionReason?: string;
  };
}

/** What the last look saw. While these marks hold, there is nothing new to say. */
export interface Watch {
  marks: [path: string, mark: string][];
  /** It has too many findings to mark each, so only their folders are marked. */
  partial: boolean;
}

export function toolInputs({ tool_input: own, tool_calls: calls = [] }: HookEvent): ToolInput[] {
  return [own, ...calls.map((call) => call.tool_input)].filter(
    (input) => input !== undefined && input !== null,
  );
}

export function sessionKey({ session_id: id }: HookEvent): string {
  return id.replace(/[^\w-]/g, '_').slice(0, 100);
}

export function sessionFile(event: HookEvent, name: string): string {
  return join(stateFolder(), 'sessions', sessionKey(event), name);
}
