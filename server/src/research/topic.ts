import { basename, join, sep } from 'node:path';
import { readGoal, versionIdOf, type Goal } from '../goal/goal';
import { Lineage } from '../goal/lineage';
import { readLog, type Log } from '../goal/log';
import type { Sighting, Snapshot } from '../goal/records';
import type { JsonDocument } from '../json/document';
import { objectOf, stringOf, stringsOf } from '../json/values';
import type { Reader } from '../store/files';
import { CONFIG_NAME, Layout, recordNamed, SHELVES } from '../store/layout';
import type { Workspace } from '../store/workspace';
import { trailOf } from '../write/kept-copies';
import { readConfig, type HarnessConfig } from './config';
import type { Corpus } from './corpus';
import type { Finding } from './finding';
import type { FindingIndex } from './finding-index';
import { DEFAULT_FRESHNESS } from './freshness';
import type { IndexEntry } from './index-entry';
import { membersFault } from './members-file';

/** What must be kept of a members file. Its long lists can be computed again. */
export interface MembersSummary {
  fault: string | undefined;
  excluded: string[];
  generated: string;
}

export interface Located {
  finding: Finding;
  path: string;
  /** `archive` or `quarantine`, for a finding that is not in findings/. */
  shelf: string | undefined;
}

const readSummary: Reader<MembersSummary> = (document, path) => {
  const { excluded, generated } = objectOf(document.value);
  return {
    fault: membersFault(document, recordNamed(basename(path))?.version ?? ''),
    excluded: stringsOf(excluded),
    generated: stringOf(generated) ?? '',
  };
};

const readLogFile: Reader<Log & { document: JsonDocument }> = (document) => ({
  document,
  ...(document.unread ? { events: [], unreadable: [...document.faults] } : readLog(document.text)),
});

const readGoalFile: Reader<{ document: JsonDocument; goal: Goal | undefined }> = (document) => ({
  document,
  goal: readGoal(document),
});

export function configAbove(workspace: Workspace, folder: string): HarnessConfig | undefined {
  const path = workspace.files.nearest(folder, CONFIG_NAME);
  return path === undefined ? undefined : workspace.files.read(path, readConfig);
}

/** A topic as it was at one moment. Get it from `topicAt`, and get it again after any change. */
export class Topic {
  readonly name: string;
  readonly paths: Layout;
  readonly config: HarnessConfig | undefined;
  /** goal.json on disk, and the goal in it if it holds one. */
  readonly savedText: JsonDocument | undefined;
  readonly saved: Goal | undefined;
  /** By the version in the file's name. */
  readonly snapshots = new Map<string, Snapshot>();
  /** The versions that have a members file. */
  readonly recorded: string[] = [];
  readonly log: Log & { document?: JsonDocument };
  readonly trail: readonly Sighting[];
  readonly lineage: Lineage;
  readonly index: FindingIndex;
  /** Undefined while findings are being read. */
  readonly entries: readonly IndexEntry[] | undefined;
  /** Undefined then too, and while the config that sets freshness is unreadable. */
  readonly corpus: Corpus | undefined;
  readonly shelves: { name: string; index: FindingIndex; corpus: Corpus | undefined }[];
  readonly #derived = new Map<string, unknown>();

  constructor(
    readonly workspace: Workspace,
    readonly folder: string,
  ) {
    const { files } = workspace;
    this.name = basename(folder);
    this.paths = new Layout(folder);
    this.config = configAbove(workspace, folder);
    ({ document: this.savedText, goal: this.saved } = files.readSaved(this.paths.goal, readGoalFile) ?? {});
    this.log = files.readSaved(this.paths.log, readLogFile) ?? { events: [], unreadable: [] };
    for (const { kind, version } of files.list(this.paths.goals).flatMap((name) => recordNamed(name) ?? [])) {
      const path = this.paths.snapshot(version);
      if (kind === 'members') this.recorded.push(version);
      else this.snapshots.set(version, { path, named: version, goal: files.readSaved(path, readGoal) });
    }
    const read = (name: string): Topic['shelves'][number] => {
      const index = workspace.index(join(folder, name));
      index.catchUp();
      return {
        name,
        index,
        corpus: index.corpus(this.config?.freshness ?? DEFAULT_FRESHNESS, workspace.now()),
      };
    };
    workspace.index(this.paths.findings).keepsText = this.savedText?.text.includes('--matching') === true;
    const { index, corpus } = read('findings');
    [this.index, this.entries, this.corpus] = [index, index.entries, this.config?.fault ? undefined : corpus];
    this.shelves = SHELVES.map(read);
    this.trail = trailOf(workspace, folder);
    this.lineage = new Lineage({
      saved: this.saved,
      snapshots: [...this.snapshots.values()],
      events: this.log.events,
      recorded: this.recorded,
      recordedAt: (version) => this.membersFile(version)?.generated ?? '',
      gathered: () => this.gatheredVersions(),
      trail: this.trail,
      inGit: workspace.searchOf(folder)?.found ?? new Map(),
    });
  }

  /** Computes once for this moment. */
  derive<T>(key: string, compute: () => T): T {
    if (!this.#derived.has(key)) this.#derived.set(key, compute());
    return this.#derived.get(key) as T;
  }

  /** Every finding has been read, on the shelves too. */
  get settled(): boolean {
    return this.entries !== undefined && this.shelves.every(({ corpus }) => corpus);
  }

  /** In findings/ and on the shelves. */
  get everyFinding(): Finding[] {
    return [this, ...this.shelves].flatMap(({ corpus }) => corpus?.findings ?? []);
  }

  get archive(): Corpus | undefined {
    return this.shelves[0]?.corpus;
  }

  /** A version's content and the file in the topic that holds it. Whatever hashes to the id will do. */
  held(version: string): { goal: Goal; path: string } | undefined {
    const holds = (file: { goal: Goal | undefined } | undefined): boolean => file?.goal?.id === version;
    const { goal, path = '' } =
      [this.snapshots.get(version), { goal: this.saved, path: this.paths.goal }].find(holds) ??
      [...this.snapshots.values()].find(holds) ??
      {};
    return goal && { goal, path };
  }

  hasSnapshot(version: string): boolean {
    return this.snapshots.get(version)?.goal?.id === version;
  }

  membersFile(version: string): MembersSummary | undefined {
    return this.workspace.files.read(this.paths.members(version), readSummary);
  }

  /** The versions that findings were gathered under, most used first. */
  gatheredVersions(): string[] {
    return this.derive('gathered', () => {
      const uses = new Map<string, number>();
      for (const { finding } of this.entries ?? [])
        if (finding?.gatheredUnder)
          uses.set(finding.gatheredUnder, (uses.get(finding.gatheredUnder) ?? 0) + 1);
      return [...uses]
        .filter(([version]) => versionIdOf(version))
        .sort(([, a], [, b]) => b - a)
        .map(([version]) => version);
    });
  }

  pathOf(finding: { name: string }): string {
    return this.paths.findings + sep + finding.name;
  }

  /** A finding by id or alias, in findings/ or else on a shelf. */
  locate(id: string): Located | undefined {
    for (const { name, index, corpus } of [
      { name: undefined, index: this.index, corpus: this.corpus },
      ...this.shelves,
    ]) {
      const finding = corpus?.find(id);
      if (finding) return { finding, path: index.folder + sep + finding.name, shelf: name };
    }
    return undefined;
  }

  /** The id that a finding has now, wherever it is. One that is nowhere keeps the name given. */
  currentId(id: string): string {
    return (this.corpus?.find(id) ?? this.locate(id)?.finding)?.id ?? id;
  }
}
