import { basename, join, sep } from 'node:path';
import { readConfig, type HarnessConfig } from '../goal/config';
import type { Corpus } from '../goal/corpus';
import type { Finding } from '../goal/finding';
import { DEFAULT_FRESHNESS } from '../goal/freshness';
import { readGoal, versionIdOf, type Goal } from '../goal/goal';
import { Lineage, type Snapshot } from '../goal/lineage';
import { readLog, type Log } from '../goal/log';
import { membersFault } from '../goal/members-file';
import { objectOf, stringOf, stringsOf } from '../json/values';
import type { Reader } from './files';
import type { FindingIndex } from './finding-index';
import { CONFIG_NAME, Layout, recordNamed, SHELVES } from './layout';
import { isTopic } from './recognise';
import type { Workspace } from './workspace';

/** What must be kept of a members file. Its long lists can be computed again. */
export interface MembersSummary {
  fault: string | undefined;
  excluded: string[];
  generated: string;
}

const readSummary: Reader<MembersSummary> = (document, path) => {
  const { excluded, generated } = objectOf(document.value);
  return {
    fault: membersFault(document, recordNamed(basename(path))?.version ?? ''),
    excluded: stringsOf(excluded),
    generated: stringOf(generated) ?? '',
  };
};

const readLogFile: Reader<Log> = (document) =>
  document.unread ? { events: [], unreadable: [...document.faults] } : readLog(document.text);

export function configAbove(workspace: Workspace, folder: string): HarnessConfig | undefined {
  const path = workspace.files.nearest(folder, CONFIG_NAME);
  return path === undefined ? undefined : workspace.files.read(path, readConfig);
}

/** A topic's records at one moment. Get it from `topicAt`, and get it again after any change. */
export class Topic {
  readonly name: string;
  readonly paths: Layout;
  readonly config: HarnessConfig | undefined;
  readonly saved: Goal | undefined;
  readonly snapshots: Snapshot[] = [];
  /** The versions that have a members file. */
  readonly recorded: string[] = [];
  readonly log: Log;
  readonly index: FindingIndex;

  #lineage: Lineage | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly folder: string,
  ) {
    const { files } = workspace;
    this.name = basename(folder);
    this.paths = new Layout(folder);
    this.config = configAbove(workspace, folder);
    this.saved = files.readSaved(this.paths.goal, readGoal);
    this.log = files.read(this.paths.log, readLogFile) ?? { events: [], unreadable: [] };
    this.index = workspace.index(this.paths.findings);

    for (const { kind, version } of files.list(this.paths.goals).flatMap((name) => recordNamed(name) ?? [])) {
      if (kind === 'members') this.recorded.push(version);
      else this.#addSnapshot(version);
    }
  }

  #addSnapshot(named: string): void {
    const path = this.paths.snapshot(named);
    this.snapshots.push({ path, named, goal: this.workspace.files.readSaved(path, readGoal) });
  }

  get lineage(): Lineage {
    return (this.#lineage ??= new Lineage({
      saved: this.saved,
      snapshots: this.snapshots,
      events: this.log.events,
      recorded: this.recorded,
      recordedAt: (version) => this.membersFile(version)?.generated ?? '',
      gathered: () => this.gatheredVersions(),
    }));
  }

  /** Undefined while findings are being read, and while the config that sets freshness is unreadable. */
  get corpus(): Corpus | undefined {
    return this.config?.fault
      ? undefined
      : this.index.corpus(this.config?.freshness ?? DEFAULT_FRESHNESS, this.workspace.now());
  }

  /** A version's content and the file in the topic that holds it. Whatever hashes to the id will do. */
  held(version: string): { goal: Goal; path: string } | undefined {
    const { goal, path = '' } =
      [this.snapshotNamed(version), { goal: this.saved, path: this.paths.goal }, ...this.snapshots].find(
        (file) => file?.goal?.id === version,
      ) ?? {};
    return goal && { goal, path };
  }

  snapshotNamed(version: string): Snapshot | undefined {
    return this.snapshots.find(({ named }) => named === version);
  }

  hasSnapshot(version: string): boolean {
    return this.snapshotNamed(version)?.goal?.id === version;
  }

  membersFile(version: string): MembersSummary | undefined {
    return this.workspace.files.read(this.paths.members(version), readSummary);
  }

  /** The versions that findings were gathered under, most used first. */
  gatheredVersions(): string[] {
    return this.workspace.derive(`gathered ${this.folder}`, () => {
      const uses = new Map<string, number>();
      for (const { finding } of this.index.entries ?? []) {
        if (finding?.gatheredUnder)
          uses.set(finding.gatheredUnder, (uses.get(finding.gatheredUnder) ?? 0) + 1);
      }
      return [...uses]
        .filter(([version]) => versionIdOf(version))
        .sort(([, a], [, b]) => b - a)
        .map(([version]) => version);
    });
  }

  pathOf(finding: { name: string }): string {
    return this.paths.findings + sep + finding.name;
  }

  get shelves(): FindingIndex[] {
    return SHELVES.map((shelf) => this.workspace.index(join(this.folder, shelf)));
  }

  /** A finding by id or alias, in findings/ or else on a shelf. */
  locate(id: string): { finding: Finding; path: string; shelf: string | undefined } | undefined {
    const freshness = this.config?.freshness ?? DEFAULT_FRESHNESS;
    for (const index of [this.index, ...this.shelves]) {
      const finding = index.corpus(freshness, this.workspace.now())?.find(id);
      if (finding)
        return {
          finding,
          path: index.folder + sep + finding.name,
          shelf: index === this.index ? undefined : basename(index.folder),
        };
    }
    return undefined;
  }
}

export function topicAt(workspace: Workspace, folder: string): Topic {
  workspace.seenTopics.add(folder);
  return workspace.derive(`topic ${folder}`, () => new Topic(workspace, folder));
}

export function knownTopics(workspace: Workspace): Topic[] {
  return [...workspace.seenTopics]
    .filter((folder) => isTopic(workspace, folder))
    .sort()
    .map((folder) => topicAt(workspace, folder));
}

/** The topic once all its findings are read. */
export async function indexedTopic(workspace: Workspace, folder: string): Promise<Topic> {
  const { index, shelves } = topicAt(workspace, folder);
  for (const each of [index, ...shelves]) await each.complete();
  return topicAt(workspace, folder);
}
