// What the VS Code client and the server say to each other beyond the standard protocol.
import type { RunOptions } from './operations';

export const GOAL_LANGUAGE = 'goalpost-goal';

export const RUN = 'goalpost/run';
export const USE_GOVERNOR = 'goalpost/useGovernor';
export const SHOW_SAVED = 'goalpost/showSaved';
export const DESCRIBE = 'goalpost/describe';
export const CHANGED = 'goalpost/changed';
/** The path of each file with unsaved edits, in whatever language. */
export const UNSAVED = 'goalpost/unsaved';
/** A file was saved: its `path`, and when it had last changed, `before` and `after`. */
export const SAVED = 'goalpost/saved';
export const PROGRESS = 'goalpost/progress';

export type Severity = 'error' | 'warning' | 'info';

export interface Settings {
  rules?: Record<string, Severity | 'off'>;
  files?: { goals?: string[]; plans?: string[] };
}

export interface InitializationOptions {
  /** The client is Goalpost's own: it has the commands and prompts, and a JSON service beside ours. */
  extension?: boolean;
  /** False stops git from running and a workspace's own schemas from being compiled. */
  trusted?: boolean;
  /** A folder in which to keep a copy of each version seen, beside the user's own. */
  keptCopies?: string;
  settings?: Settings;
  governors?: GovernorChoice[];
  unsaved?: string[];
}

export interface RunParams<Name extends string = string> extends RunOptions {
  operation: Name;
  args: object;
  /** Asks for `PROGRESS` notifications, which carry this. */
  progressId?: number | undefined;
}

export interface ProgressParams {
  progressId: number;
  label: string;
}

/** What an open document is. The answer is null for one that is not ours. */
export interface Description {
  kind: string;
  id: string | undefined;
  summary: string;
}

export interface GovernorChoice {
  file: string;
  /** A governor's folder, or one of its plans' to see that plan's time. Absent for none. */
  governor?: string;
}

/** Reload this document from disk, unless it is past this version. */
export interface ShowSavedParams {
  uri: string;
  version: number;
}
