// What the guard is asked and what it answers, in no agent's words.

export interface ToolUse {
  /** The files that it edits. */
  files: string[];
  /** The shell line that it runs. */
  command: string | undefined;
  /** Where it runs, if it says. */
  folders: string[];
  /** It may write files that it does not name, as a shell does. */
  isOpaque: boolean;
  /** It goes on after the call has returned. */
  isInBackground: boolean;
}

export interface GuardEvent {
  /** A turn runs from a person's `prompt` to the `stop` that decides its work. */
  type: 'start' | 'prompt' | 'before tool' | 'after tools' | 'stop' | 'ignored' | 'unknown';
  /** The agent's own name for the event. */
  name: string;
  session: string;
  cwd: string;
  tools: ToolUse[];
  /** The agent is stopping again, after it was sent back. */
  isRepeatedStop: boolean;
  /** What is still running at a stop: whether a subagent is, and the id of each shell. */
  background?: { hasAgent: boolean; shells: string[] };
}

export interface GuardAnswer {
  /** For the agent to know. */
  context?: string | undefined;
  /** Why the tool may not run. */
  denial?: string | undefined;
  /** Why the person should be asked before the tool runs, where the client can ask. */
  question?: string | undefined;
  /** Why the agent may not stop. */
  blockReason?: string | undefined;
  /** For the person. */
  userMessage?: string | undefined;
}

/** Every reason for a blocked stop begins with this, so that it is known again if it comes back as a prompt. */
export const NOT_YET = 'Goalpost: you may not stop yet.';

/** Where a client shows the person nothing from a hook, the agent is asked to tell them. */
export const PASS_IT_ON = 'Goalpost has this for the person. Change nothing, tell them in a line, and stop.';

/** How long each hook is installed to wait. A goal's commands may run at a stop, for ten minutes each. */
export const HOOK_SECONDS = { start: 120, prompt: 120, 'before tool': 30, 'after tools': 120, stop: 3600 };

export interface AgentStatus {
  name: string;
  title: string;
  /** Its program is on the path, or it has a folder of settings. */
  found: boolean;
  installed: boolean;
  /** Null while the client may still be waiting for the person's approval. */
  works: boolean | null;
  /** When it last called the guard. */
  last_seen: string | null;
  /** How it stands, and what to do. */
  note: string;
  settings: string;
}
