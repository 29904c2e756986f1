// A conversation's log of its tools, from which the guard tells whose a change is, and what is still owed. It holds
// times and paths, and no command. It is loaded on every tool call, so it stays light.
import { resolve } from 'node:path';
import { canonicalPath } from '../base/host/canonical-path';
import { textIfAny, tryToWrite } from '../base/host/hook-io';
import { jsonLines } from '../base/json/values';
import type { GuardEvent } from '../protocol/guard';
import { treesEnteredBy } from './entered-trees';
import { sessionFile } from './session-files';

export interface Activity {
  at: number;
  /**
   * Nothing from before a `prompt` or a `stop` is owed. Each of the person's prompts is `typed`, and is followed by
   * `prompt` only if nothing is owed. A `wait` is a stop that was let through undecided.
   */
  kind: 'start' | 'typed' | 'prompt' | 'stop' | 'wait' | 'before' | 'after';
  cwd: string;
  files: string[];
  /** The other work trees that its commands went into. */
  trees?: string[];
  /** The ids of the shells that were running in the background. */
  shells?: string[] | undefined;
  isOpaque: boolean;
  isInBackground: boolean;
}

export const ACTIVITY_FILE = 'activity.jsonl';

export function noteActivity(event: GuardEvent, kind: Activity['kind']): void {
  const tools = kind === 'before' || kind === 'after' ? event.tools : [];
  const activity: Activity = {
    at: Date.now(),
    kind,
    cwd: event.cwd,
    files: tools.flatMap(({ files }) => files.map((file) => canonicalPath(resolve(event.cwd, file)))),
    trees: tools.flatMap((tool) => treesEnteredBy(tool, event.cwd)),
    shells: event.background?.shells,
    isOpaque: tools.some(({ isOpaque }) => isOpaque),
    isInBackground: tools.some(({ isInBackground }) => isInBackground),
  };
  // It starts with a line break, so that a line which was cut off spoils no other.
  tryToWrite(sessionFile(event, ACTIVITY_FILE), `\n${JSON.stringify(activity)}`, 'a');
}

export function readActivity(path: string): Activity[] {
  return jsonLines(textIfAny(path) ?? '').flatMap(({ value }) =>
    value ? [value as unknown as Activity] : [],
  );
}

export function activityOf(event: GuardEvent): Activity[] {
  return readActivity(sessionFile(event, ACTIVITY_FILE));
}

export function mayWrite({ files, isOpaque }: Activity): boolean {
  return isOpaque || files.length > 0;
}

/** The folders that it ran in, and the files that it named. */
export function placesOf({ cwd, files, trees = [] }: Activity): string[] {
  return [cwd, ...files, ...trees];
}

export function isSettling({ kind }: Activity): boolean {
  return kind === 'prompt' || kind === 'stop';
}

/** All since the last moment at which nothing was owed. */
export function unjudgedActivity(log: readonly Activity[]): Activity[] {
  return log.slice(Math.max(0, log.findLastIndex(isSettling)));
}

/** A client that tells of prompts tells of tools too. Of a hook that was set up by hand, that is not known. */
export function isFullyReported(log: readonly Activity[]): boolean {
  return log.some(({ kind }) => kind === 'typed' || kind === 'prompt');
}

/** A subagent ends, and the agent then stops again. A shell may never end, so one piece of work waits once for it. */
export function mustWait({ background }: GuardEvent, log: readonly Activity[]): boolean {
  if (!background) return false;
  if (background.hasAgent) return true;

  const seen = new Set(log.flatMap(({ shells = [] }) => shells));
  const hasWaited = unjudgedActivity(log).some(({ kind }) => kind === 'wait');
  return !hasWaited && background.shells.some((id) => !seen.has(id));
}
