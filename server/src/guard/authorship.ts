// Whose a change to a file is: this conversation's, another's, or the person's. An edit tool names its files. A
// shell does not, so what changes while it runs is taken as its own.
import { dirname, join } from 'node:path';
import { treeAround } from '../base/host/hook-io';
import type { Host } from '../base/host/host';
import { ancestors, isWithin } from '../base/store/paths';
import type { GuardEvent } from '../protocol/guard';
import {
  type Activity,
  ACTIVITY_FILE,
  isFullyReported,
  mayWrite,
  readActivity,
  unjudgedActivity,
} from './activity';
import { sessionFile, sessionKey, sessionsFolder } from './session-files';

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
  for (const { at, kind, isOpaque, isInBackground } of log) {
    if (isRunning || (kind === 'after' && isOpaque)) periods.push({ from, to: at });
    if (isInBackground) periods.push({ from: at, to: Infinity });
    isRunning = kind === 'before' && (isRunning || isOpaque);
    from = at;
  }
  return isRunning ? [...periods, { from, to: Infinity }] : periods;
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
    .filter((path) => host.fileRevisionOf(path) >= host.machineTime() - LONGEST_COMMAND_MS)
    .some((path) => isRunningHere(readActivity(path)));
}

export class Authorship {
  /** When the work that is being judged began. */
  readonly since: number;
  readonly #own: Activity[];
  readonly #ownPeriods: Period[];
  readonly #isFullyReported: boolean;
  #others: { named: Activity[]; periods: Period[] } | undefined;

  /** `began` stands in where no prompt and no stop has been told of. */
  constructor(
    private readonly host: Host,
    private readonly event: GuardEvent,
    began: number,
  ) {
    const log = readActivity(sessionFile(event, ACTIVITY_FILE));
    this.#own = unjudgedActivity(log);
    this.#ownPeriods = opaquePeriods(this.#own);
    this.#isFullyReported = isFullyReported(log);
    const [first] = this.#own;
    this.since = (first?.kind === 'prompt' || first?.kind === 'stop' ? first.at : began) - CLOCK_SLACK_MS;
  }

  /** The folders that its tools ran in, and the files that they named. */
  get places(): string[] {
    return this.#own.filter(mayWrite).flatMap(({ cwd, files }) => [cwd, ...files]);
  }

  get writingTools(): number {
    return this.#own.filter(mayWrite).length;
  }

  get mayHaveWritten(): boolean {
    return this.writingTools > 0 || !this.#isFullyReported;
  }

  #readOthers(): { named: Activity[]; periods: Period[] } {
    const logs = this.host
      .namesIn(sessionsFolder())
      .filter((name) => name !== sessionKey(this.event))
      .map((name) => join(sessionsFolder(), name, ACTIVITY_FILE))
      .filter((path) => this.host.fileRevisionOf(path) >= this.since)
      .map(readActivity);
    // A conversation that never told of a tool's end must not own all that follows.
    const periods = logs.flatMap((log) => {
      const isHere = ({ cwd }: Activity): boolean => treeAround(cwd) === treeAround(this.event.cwd);
      return log.some(isHere) ? opaquePeriods(log).filter(({ to }) => to !== Infinity) : [];
    });
    return { named: logs.flat().filter(({ at, files }) => at >= this.since && files.length > 0), periods };
  }

  #names(activities: readonly Activity[], path: string): boolean {
    const real = this.host.realPath(path);
    return activities.some(({ files }) =>
      files.some((file) => file === path || this.host.realPath(file) === real),
    );
  }

  hasEditedIn(folder: string): boolean {
    return this.#own.some(({ files }) => files.some((file) => treeAround(file) === folder));
  }

  hasChanged(path: string): boolean {
    return this.host.fileRevisionOf(path) >= this.since;
  }

  /** For a file or folder that has changed since that work began. */
  isOurs(path: string): boolean {
    if (this.#names(this.#own, path)) return true;
    this.#others ??= this.#readOthers();
    if (this.#names(this.#others.named, path)) return false;

    const time = this.host.fileRevisionOf(path);
    const ours = endOfPeriodAt(this.#ownPeriods, time);
    const theirs = endOfPeriodAt(this.#others.periods, time);
    if (ours !== undefined) return ours <= (theirs ?? Infinity);
    return theirs === undefined && !this.#isFullyReported;
  }

  /** Whether it changed any of these files, or removed one from their folders at or below `root`. */
  hasChangedAny(root: string, paths: readonly string[]): boolean {
    const changed = paths.filter((path) => this.hasChanged(path));
    const explained = new Set(changed.flatMap((path) => ancestors(dirname(path))));
    const folders = new Set(
      [...new Set(paths.map((path) => dirname(path)))].flatMap((folder) => ancestors(folder)),
    );
    const emptied = [...folders].filter(
      (folder) => isWithin(folder, root) && !explained.has(folder) && this.hasChanged(folder),
    );
    return [...changed, ...emptied].some((path) => this.isOurs(path));
  }
}
