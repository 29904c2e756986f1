// What the guard is asked and what it answers, in no agent's words. It is loaded on every tool call, so it stays light.
import { join } from 'node:path';
import { stateFolder } from '../host/hook-io';

export interface ToolUse {
  /** The file that it edits. */
  file: string | undefined;
  /** The shell line that it runs. */
  command: string | undefined;
}

export interface GuardEvent {
  moment: 'start' | 'before tool' | 'after tools' | 'stop' | 'ignored' | 'unknown';
  /** The agent's own name for the event. */
  name: string;
  session: string;
  cwd: string;
  tools: ToolUse[];
  /** The agent is stopping again, after it was sent back. */
  isRepeatedStop: boolean;
}

export interface GuardAnswer {
  /** For the agent to know. */
  context?: string;
  /** Why the tool may not run. */
  denial?: string;
  /** Why the agent may not stop. */
  blockReason?: string;
  /** For the person. */
  userMessage?: string;
}

export function sessionKey({ session }: GuardEvent): string {
  return session.replace(/[^\w-]/g, '_').slice(0, 100);
}

export function sessionFile(event: GuardEvent, name: string): string {
  return join(stateFolder(), 'sessions', sessionKey(event), name);
}
