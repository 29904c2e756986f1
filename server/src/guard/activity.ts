// A conversation's log of its tools, from which the guard tells whose a change is. It holds times and paths, and
// no command. It is loaded on every tool call, so it stays light.
import { resolve } from 'node:path';
import { canonicalPath } from '../base/host/canonical-path';
import { textIfAny, tryToWrite } from '../base/host/hook-io';
import { jsonLines } from '../base/json/values';
import type { GuardEvent } from '../protocol/guard';
import { sessionFile } from './session-files';

export interface Activity {
  at: number;
  /** `prompt` and `stop` each begin work that is judged by itself. */
  kind: 'prompt' | 'stop' | 'before' | 'after';
  cwd: string;
  files: string[];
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

export function mayWrite({ files, isOpaque }: Activity): boolean {
  return isOpaque || files.length > 0;
}

/** What is not yet judged: all since the last prompt, or the last stop that was let through. */
export function unjudgedActivity(log: readonly Activity[]): Activity[] {
  return log.slice(
    Math.max(
      0,
      log.findLastIndex(({ kind }) => kind === 'prompt' || kind === 'stop'),
    ),
  );
}

/** A client that tells of prompts tells of tools too. Of a hook that was set up by hand, that is not known. */
export function isFullyReported(log: readonly Activity[]): boolean {
  return log.some(({ kind }) => kind === 'prompt');
}
