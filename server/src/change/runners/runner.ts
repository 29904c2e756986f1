// What Goalpost must know of the test runners of one language. Only finding the command is required.
import { join } from 'node:path';
import type { Host } from '../../base/host/host';
import type { JsonObject } from '../../base/json/values';
import { ancestors, isWithin } from '../../base/store/paths';
import type { Workspace } from '../../base/store/workspace';
import { quoteForPosix } from '../../protocol/shell-word';
import type { ResultsReader } from '../read-results';

export interface Project {
  workspace: Workspace;
  /** The top of its work tree. */
  top: string;
  /** Where its test command runs. */
  folder: string;
  command?: string;
}

/** A file that holds both code and test settings. */
export interface Manifest {
  name: string;
  /** The keys that count as tests. */
  testKeys: string[][];
  parse(text: string): Promise<unknown> | JsonObject;
  print(value: JsonObject): Promise<string> | string;
}

/** The text of a script for sh and, where it has one, for Windows. */
export interface Shim {
  posix: string;
  windows?: string;
}

/** A shim that is one of our reporters. In an editor, our Node is Electron. */
export function shimRunning(script: string): Shim {
  return {
    posix: `ELECTRON_RUN_AS_NODE=1 exec ${quoteForPosix(process.execPath)} ${quoteForPosix(script)} "$@"`,
    windows: `@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@"${process.execPath}" "${script}" %*`,
  };
}

/** A runner's part in each run of one suite. */
export interface PreparedRunner {
  /** What makes a run harmless, and has it use the project's code. For the copy, their paths are then rewritten. */
  variables?(isInCopy: boolean): NodeJS.ProcessEnv;
  /** Folders of installed packages that it uses, and that git may not list. The copy has its own of each. */
  installedOutside?: string[];
  /** Folders of packages that nothing changes, and that it finds by a relative path. The copy links to them. */
  sharedStores?: string[];
  /**
   * What makes it write its results into the folder of a run, which has the reporters. By variable: the text to put
   * before the user's value, which ends in a separator.
   */
  reporting?(folder: string): Record<string, string>;
  /** By name: programs to put first on the path. */
  shims?(folder: string): Record<string, Shim>;
  /** It refused what we added, and has changed that for another try. */
  mustRetry?(output: string): boolean;
  /** For results that are not records. */
  read?(reader: ResultsReader, folder: string): Promise<void>;
}

export interface Runner {
  /** By a file in the folder that says how the project is built. */
  declaredCommand(project: Project): string | undefined;
  /** By the names of the files below the folder. */
  impliedCommand?(project: Project, paths: readonly string[]): string | undefined;
  /** Such a command gives a result for each test, so one that gives none has not run them. */
  namedIn?: RegExp;

  /** Patterns for its tests, beyond the usual ones, and for its settings. */
  testFiles?: string[];
  settings?: string[];
  manifest?: Manifest;
  /** The files that say what must be installed. */
  dependencies?: RegExp;
  /** The names of ignored folders that a copy does without. */
  caches?: string[];
  /** The ignored paths that hold installed packages. */
  installedIn?: RegExp;
  /** Or such a folder that is known by what is in it. */
  isEnvironment?(host: Host, folder: string): boolean;

  prepare?(project: Project, files: readonly string[]): PreparedRunner | undefined;

  /** Where some test files are built into one program: a name for the one that has this file. */
  programOf?(file: string): string | undefined;
  /** Whether a line declares the test or suite with this title. */
  declares?(line: string, title: string): boolean;
  /** For a source file with tests within it: `code` with those of `tests`. Undefined for a file of another language. */
  swapTests?(path: string, code: string, tests: string): string | undefined;
  /** Finds each test that stands in a source file. */
  withinSource?: RegExp;
}

export function hasFile({ workspace, folder }: Project, name: string): boolean {
  return workspace.host.statOf(join(folder, name)) !== undefined;
}

/** Its folder and those above it, within the work tree. */
export function foldersOf({ top, folder }: Project): string[] {
  return ancestors(folder).filter((above) => isWithin(above, top));
}

/** A variable's value, with ours before the user's. */
export function prependTo(
  host: Host,
  name: string,
  ours: readonly string[],
  separator: string,
): string | undefined {
  return [...ours, host.variable(name)].filter(Boolean).join(separator) || undefined;
}
