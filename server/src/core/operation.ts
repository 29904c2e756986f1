// What an operation declares, and what it returns. `run.ts` carries it out.
import type { JsonObject } from '../base/json/values';
import type { Workspace } from '../base/store/workspace';
import type { Change } from '../base/write/changes';
import type { Discarded } from '../base/write/discarded';
import type { RunControls } from '../protocol/operations';
import type { Report } from '../protocol/report';
import { aText, type Arguments, type Parameters } from './parameters';

/** What an operation would do. Preview, dry run and commit all use this one value. */
export interface Outcome<Result> {
  result: Result;
  /** For a notification: what happened comes first. */
  summary?: string;
  /** The result in words: plain text, a line each. */
  report?: string[];
  /** Or as data, which any screen can draw. */
  screen?: Report;
  warnings?: string[];
  /** For standard error, whatever the format. */
  notes?: string[];
  /** It was done, and the answer is no. */
  failed?: boolean;
  /** What the command line prints in a format, where that is not the report or the result. */
  print?: Record<string, (terminal: Terminal) => string | Promise<string>>;
  changes?: Change[];
  /** The one file whose unsaved edits the changes take in, or keep a copy of. */
  absorbs?: string;
  /** Kept before any change is made. */
  discarded?: Discarded[];

  /** Runs once the changes are on disk, and never in a dry run. */
  afterCommit?: () => void;
}

export interface Terminal {
  colour: boolean;
}

export interface Described<P extends Parameters> {
  summary: string;
  /** It brings the members file and the index up to date itself. For any other write, the engine does. */
  records?: boolean;
  /** Its words on the command line, and an example of what follows them. */
  command?: {
    name: string;

    example: string;
    formats?: readonly string[];
    judgesPlans?: boolean;
    /** Flags that the command line acts on itself, each with its help. */
    ownFlags?: Record<string, string>;
  };
  /** Its id in `workspace/executeCommand`, without `goalpost.`. */
  editorCommand?: string;
  /** It is an MCP tool too. An agent may give only the arguments that it `takes`, and `fixed` is added to them. */
  tool?: { name: string; takes: readonly string[]; fixed?: JsonObject; description?: string };
  parameters: P;
}

export type Preparer<Target, P extends Parameters, Result> = (
  target: Target,
  args: Arguments<P>,
  controls: RunControls,
) => Outcome<Result> | Promise<Outcome<Result>>;

export interface FileOperation<P extends Parameters = Parameters, Result = unknown> extends Described<P> {
  scope: 'reads files' | 'writes files';
  prepare: Preparer<Workspace, P, Result>;
}

export function fileOperation<P extends Parameters, Result>(
  definition: FileOperation<P, Result>,
): FileOperation<P, Result> {
  return definition;
}

export const FILE = aText('the file', '<file>', { names: 'file' });

/** Such an operation may do anything, and looks at the evidence itself, just before and after each command. */
export function runsCommands({ parameters }: Described<Parameters>): boolean {
  return 'timeout' in parameters;
}
