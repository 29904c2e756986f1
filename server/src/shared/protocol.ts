// What the VS Code client and the server say to each other beyond the standard protocol.
import type { ArgumentsOf, OperationName, RunOptions } from './operations';
import type { Edit } from './span';

export const GOAL_LANGUAGE = 'goalpost-goal';

export const RUN = 'goalpost/run';
export const USE_GOVERNOR = 'goalpost/useGovernor';
export const EDIT_AND_SAVE = 'goalpost/editAndSave';
export const DESCRIBE = 'goalpost/describe';
export const CHANGED = 'goalpost/changed';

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
  /** A folder in which to keep a copy of each version seen. */
  keptCopies?: string;
  settings?: Settings;
  governors?: GovernorChoice[];
}

export interface RunParams<Name extends OperationName = OperationName> extends RunOptions {
  operation: Name;
  args: ArgumentsOf<Name>;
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

export interface EditAndSaveParams extends Edit {
  uri: string;
  version: number;
}
