// A goal's folder at one moment: goal.json, its snapshots, its log, and the lineage that they give.
// It knows nothing of findings, and reading it writes nothing.
import { basename } from 'node:path';
import type { JsonDocument } from '../base/json/document';
import type { Reader } from '../base/store/files';
import { Layout, recordNamed } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { committedGoal } from './committed';
import { readGoal, type Goal } from './goal';
import { lastGitSearch } from './in-git';
import { versionsSeenIn } from './kept-copies';
import { Lineage } from './lineage';
import { readLog, type Log } from './log';
import type { SeenVersion, Snapshot } from './records';

/** What files other than the goal's own say of its versions. */
export interface VersionTraces {
  /** When a version's members were last recorded. */
  recordedAt: (version: string) => string;
  /** The versions that work was done under, most used first. */
  gathered: () => readonly string[];
}

const readLogFile: Reader<Log & { document: JsonDocument }> = (document) => ({
  document,
  ...(document.isUndecoded ? { events: [], unreadable: [...document.faults] } : readLog(document.text)),
});

const readGoalFile: Reader<{ document: JsonDocument; goal: Goal | undefined }> = (document) => ({
  document,
  goal: readGoal(document),
});

/** goal.json as it is on disk, and the goal in it if it holds one. */
export function readSavedGoal(
  { files }: Workspace,
  paths: Layout,
): ReturnType<typeof readGoalFile> | undefined {
  return files.readSaved(paths.goal, readGoalFile);
}

export class GoalFolder {
  readonly name: string;
  readonly paths: Layout;
  /** goal.json on disk, and the goal in it if it holds one. */
  readonly savedText: JsonDocument | undefined;
  readonly saved: Goal | undefined;
  /** By the version in the file's name. */
  readonly snapshots = new Map<string, Snapshot>();
  /** The versions that have a members file. */
  readonly recorded: string[] = [];
  readonly log: Log & { document?: JsonDocument };
  readonly seenVersions: readonly SeenVersion[];
  /** What git first had in goal.json. It counts only while the folder has no records. */
  readonly committed: Goal | undefined;
  readonly lineage: Lineage;
  readonly #derived = new Map<string, unknown>();

  constructor(
    readonly workspace: Workspace,
    readonly folder: string,
    private readonly traces: VersionTraces = { recordedAt: () => '', gathered: () => [] },
  ) {
    const { files } = workspace;
    this.name = basename(folder);
    this.paths = new Layout(folder);

    const saved = readSavedGoal(workspace, this.paths);
    this.savedText = saved?.document;
    this.saved = saved?.goal;
    this.log = files.readSaved(this.paths.log, readLogFile) ?? { events: [], unreadable: [] };
    for (const { kind, version } of files.list(this.paths.goals).flatMap((name) => recordNamed(name) ?? [])) {
      const path = this.paths.snapshot(version);
      if (kind === 'members') this.recorded.push(version);
      else this.snapshots.set(version, { path, named: version, goal: files.readSaved(path, readGoal) });
    }

    this.seenVersions = versionsSeenIn(workspace, folder);
    this.committed = this.hasRecords ? undefined : committedGoal(workspace, folder);
    this.lineage = new Lineage({
      committed: this.committed,
      saved: this.saved,
      snapshots: [...this.snapshots.values()],
      events: this.log.events,
      recorded: this.recorded,
      recordedAt: traces.recordedAt,
      gathered: () => this.gatheredVersions(),
      seenVersions: this.seenVersions,
      inGit: lastGitSearch(workspace, folder)?.found ?? new Map(),
    });
  }

  get hasRecords(): boolean {
    return this.snapshots.size + this.recorded.length + this.log.events.length > 0;
  }

  /** Computes once for this moment. */
  derive<T>(key: string, compute: () => T): T {
    if (!this.#derived.has(key)) this.#derived.set(key, compute());
    return this.#derived.get(key) as T;
  }

  /** A version's content and the file in this folder that holds it. Whatever hashes to the id will do. */
  fileOfVersion(version: string): { goal: Goal; path: string } | undefined {
    const holds = (file: { goal: Goal | undefined } | undefined): boolean => file?.goal?.id === version;
    const likeliest = [this.snapshots.get(version), { goal: this.saved, path: this.paths.goal }];
    const file = likeliest.find(holds) ?? [...this.snapshots.values()].find(holds);
    return file?.goal && { goal: file.goal, path: file.path };
  }

  hasSnapshot(version: string): boolean {
    return this.snapshots.get(version)?.goal?.id === version;
  }

  /** The versions that work was done under, most used first. */
  gatheredVersions(): readonly string[] {
    return this.derive('gathered', this.traces.gathered);
  }
}
