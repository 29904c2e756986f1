// Whose a change to a file is: this conversation's, another's, or the person's. An edit tool names its files. A
// shell does not, so what changes while it runs is taken as its own, unless the editor saved it.
import { dirname, join } from 'node:path';
import { treeAround } from '../base/host/hook-io';
import type { Host } from '../base/host/host';
import { ancestors, isWithin } from '../base/store/paths';
import type { GuardEvent } from '../protocol/guard';
import {
  type Activity,
  ACTIVITY_FILE,
  activityOf,
  isFullyReported,
  isSettling,
  mayWrite,
  placesOf,
  readActivity,
  unjudgedActivity,
} from './activity';
import { readSaves, type Save } from './editor-saves';
import { sessionKey, sessionsFolder } from './session-files';

/** A file's time may be a little behind the clock's. */
const CLOCK_SLACK_MS = 20;

interface Period {
  from: number;
  to: number;
}

/** When a tool that may write anything was running. Where its start was not told, that is the event before. */
function opaquePeriods(log: readonly Activity[]): Period[] {
  const periods: Period[] = [];
  let from = 0;
  let isRunning = false;
  for (const [place, { at, kind, isOpaque, isInBackground }] of log.entries()) {
    if (isRunning || (kind === 'after' && isOpaque)) periods.push({ from, to: at });
    if (isInBackground) periods.push({ from: at, to: endOfBackground(log.slice(place)) });
    isRunning = kind === 'before' && (isRunning || isOpaque);
    from = at;
  }
  return isRunning ? [...periods, { from, to: Infinity }] : periods;
}

/** Once the person has taken over from a waiting agent, what changes is no longer a lingering shell's. */
function endOfBackground(log: readonly Activity[]): number {
  const isTakenOver = ({ kind }: Activity, place: number): boolean =>
    kind === 'wait' && log[place + 1]?.kind === 'typed';
  return log.find(isTakenOver)?.at ?? Infinity;
}

/** The end of the first period that holds a moment. */
function endOfPeriodAt(periods: readonly Period[], time: number): number | undefined {
  const ends = periods
    .filter(({ from, to }) => from - CLOCK_SLACK_MS <= time && time <= to + 1)
    .map(({ to }) => to);
  return ends.length > 0 ? Math.min(...ends) : undefined;
}

/** A conversation that was killed never tells of its command's end. */
const LONGEST_COMMAND_MS = 10 * 60_000;

/** Whether any conversation has begun a command in the work tree around a folder, and not yet told of its end. */
export function isAgentCommandRunning(host: Host, folder: string): boolean {
  const isRunningHere = (log: readonly Activity[]): boolean =>
    log
      .slice(log.findLastIndex(({ kind }) => kind !== 'before') + 1)
      .some(({ isOpaque, cwd }) => isOpaque && treeAround(cwd) === treeAround(folder));

  return host
    .namesIn(sessionsFolder())
    .map((name) => join(sessionsFolder(), name, ACTIVITY_FILE))
    .filter((path) => host.changeTimeOf(path) >= host.machineTime() - LONGEST_COMMAND_MS)
    .some((path) => isRunningHere(readActivity(path)));
}

/** `unknown` is a write that no tool explains, and that may hide an earlier one by a command of the agent's. */
export type Author = 'agent' | 'other' | 'unknown';

export class Authorship {
  /** When the work that is being judged began. */
  readonly since: number;
  readonly #own: Activity[];
  readonly #ownPeriods: Period[];
  readonly #isFullyReported: boolean;
  #otherLogs: Activity[][] | undefined;
  #saves: Save[] | undefined;

  /** `began` stands in where no prompt and no stop has been told of. */
  constructor(
    private readonly host: Host,
    private readonly event: GuardEvent,
    began: number,
  ) {
    const log = activityOf(event);
    this.#own = unjudgedActivity(log);
    this.#ownPeriods = opaquePeriods(this.#own);
    this.#isFullyReported = isFullyReported(log);
    const [first] = this.#own;
    this.since = (first && isSettling(first) ? first.at : began) - CLOCK_SLACK_MS;
  }

  /** The folders that its tools ran in, and the files that they named. */
  get places(): string[] {
    return this.#own.filter(mayWrite).flatMap(placesOf);
  }

  get writingTools(): number {
    return this.#own.filter(mayWrite).length;
  }

  get mayHaveWritten(): boolean {
    return this.writingTools > 0 || !this.#isFullyReported;
  }

  /** Only a conversation that a person began answers for its own work. A subagent's is its parent's. */
  get #others(): Activity[][] {
    this.#otherLogs ??= this.host
      .namesIn(sessionsFolder())
      .filter((name) => name !== sessionKey(this.event))
      .map((name) => join(sessionsFolder(), name, ACTIVITY_FILE))
      .filter((path) => this.host.changeTimeOf(path) >= this.since)
      .map(readActivity)
      .filter((log) => isFullyReported(log) || log.some(({ kind }) => kind === 'start'));
    return this.#otherLogs;
  }

  #periodsOfOthersIn(tree: string | undefined): Period[] {
    const isThere = ({ cwd, trees = [] }: Activity): boolean =>
      [cwd, ...trees].some((place) => treeAround(place) === tree);
    // A conversation that never told of a tool's end must not own all that follows.
    return this.#others
      .filter((log) => log.some(isThere))
      .flatMap(opaquePeriods)
      .filter(({ to }) => to !== Infinity);
  }

  #names(activities: readonly Activity[], path: string): boolean {
    const real = this.host.realPath(path);
    return activities.some(({ files }) =>
      files.some((file) => file === path || this.host.realPath(file) === real),
    );
  }

  /** When it was last written by anything but the editor. 0 for a file that the editor made. */
  #timeBeforeSaves(path: string): number {
    const time = this.host.changeTimeOf(path);
    const real = this.host.realPath(path);
    this.#saves ??= readSaves(this.host);
    return this.#saves.find((save) => save.after === time && save.path === real)?.before ?? time;
  }

  hasEditedIn(folder: string): boolean {
    return this.#own.some(({ files }) => files.some((file) => treeAround(file) === folder));
  }

  hasChanged(path: string): boolean {
    return this.host.changeTimeOf(path) >= this.since;
  }

  /** For a file or folder that has changed since that work began. */
  #authorOf(path: string): Author {
    if (this.#names(this.#own, path)) return 'agent';
    const time = this.#timeBeforeSaves(path);
    // Whoever wrote it last owes a stop, which decides all the code.
    const namedByOthers = this.#others.flat().filter(({ at }) => at >= time - CLOCK_SLACK_MS);
    if (time < this.since || this.#names(namedByOthers, path)) return 'other';

    const ours = endOfPeriodAt(this.#ownPeriods, time);
    const theirs = endOfPeriodAt(this.#periodsOfOthersIn(treeAround(path)), time);
    if (ours !== undefined) return ours <= (theirs ?? Infinity) ? 'agent' : 'other';
    if (theirs !== undefined) return 'other';
    if (!this.#isFullyReported) return 'agent';
    return this.#ownPeriods.some(({ from }) => from <= time) ? 'unknown' : 'other';
  }

  isOurs(path: string): boolean {
    return this.hasChanged(path) && this.#authorOf(path) === 'agent';
  }

  /** Who changed these files, or removed one from their folders at or below `root`. */
  authorOfAny(root: string, paths: readonly string[]): Author {
    const changed = paths.filter((path) => this.hasChanged(path));
    // The editor saves in place, which leaves the folder as it was.
    const isSavedInPlace = (path: string): boolean =>
      ![0, this.host.changeTimeOf(path)].includes(this.#timeBeforeSaves(path));
    const explained = new Set(
      changed.filter((path) => !isSavedInPlace(path)).flatMap((path) => ancestors(dirname(path))),
    );
    const folders = new Set(
      [...new Set(paths.map((path) => dirname(path)))].flatMap((folder) => ancestors(folder)),
    );
    const emptied = [...folders].filter(
      (folder) => isWithin(folder, root) && !explained.has(folder) && this.hasChanged(folder),
    );

    let author: Author = 'other';
    for (const path of [...changed, ...emptied]) {
      const ofPath = this.#authorOf(path);
      if (ofPath === 'agent') return ofPath;
      if (ofPath === 'unknown') author = ofPath;
    }
    return author;
  }
}
