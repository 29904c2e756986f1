// A topic: a goal's folder together with its findings and its harness's config.
import { basename, join, sep } from 'node:path';
import { objectOf, stringOf, stringsOf } from '../../base/json/values';
import type { Reader } from '../../base/store/files';
import { Layout, recordNamed, SET_ASIDE_FOLDERS } from '../../base/store/layout';
import { harnessConfigPath } from '../../base/store/settings';
import type { Workspace } from '../../base/store/workspace';
import { versionIdOf } from '../../goal/goal';
import { GoalFolder, readSavedGoal } from '../../goal/goal-folder';
import { readConfig, type HarnessConfig } from './config';
import type { Corpus } from './corpus';
import type { Finding } from './finding';
import { findingIndexOf, type FindingIndex } from './finding-index';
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
  setAsideIn: string | undefined;
}

const readSummary: Reader<MembersSummary> = (document, path) => {
  const { excluded, generated } = objectOf(document.value);
  return {
    fault: membersFault(document, recordNamed(basename(path))?.version ?? ''),
    excluded: stringsOf(excluded),
    generated: stringOf(generated) ?? '',
  };
};

export function configAbove(workspace: Workspace, folder: string): HarnessConfig | undefined {
  const path = harnessConfigPath(workspace, folder);
  return path === undefined ? undefined : workspace.files.read(path, readConfig);
}

/** One of a topic's folders of findings. Its corpus is undefined while they are being read. */
export interface FindingFolder {
  name: string;
  index: FindingIndex;
  corpus: Corpus | undefined;
}

function readFindingFolder(
  workspace: Workspace,
  path: string,
  config: HarnessConfig | undefined,
): FindingFolder {
  const index = findingIndexOf(workspace, path);
  index.catchUp();
  const corpus = index.corpus(config?.freshness ?? DEFAULT_FRESHNESS, workspace.now());
  return { name: basename(path), index, corpus };
}

/** The versions that findings were gathered under, most used first. */
function originsOf(entries: readonly IndexEntry[]): string[] {
  const uses = new Map<string, number>();
  for (const { finding } of entries) {
    if (finding?.gatheredUnder) uses.set(finding.gatheredUnder, (uses.get(finding.gatheredUnder) ?? 0) + 1);
  }
  return [...uses]
    .filter(([version]) => versionIdOf(version))
    .sort(([, a], [, b]) => b - a)
    .map(([version]) => version);
}

/** A goal's folder with its findings, at one moment. Get it from `topicAt`, and get it again after any change. */
export class Topic extends GoalFolder {
  readonly config: HarnessConfig | undefined;
  readonly index: FindingIndex;
  /** Undefined while findings are being read. */
  readonly entries: readonly IndexEntry[] | undefined;
  /** Undefined then too, and while the config that sets freshness is unreadable. */
  readonly corpus: Corpus | undefined;
  readonly setAsideFolders: FindingFolder[];

  constructor(workspace: Workspace, folder: string) {
    const paths = new Layout(folder);
    const config = configAbove(workspace, folder);
    const searchesText = readSavedGoal(workspace, paths)?.document.text.includes('--matching') === true;
    findingIndexOf(workspace, paths.findings).keepsText = searchesText;
    const { index, corpus } = readFindingFolder(workspace, paths.findings, config);
    const { entries } = index;

    super(workspace, folder, {
      recordedAt: (version) => workspace.files.read(paths.members(version), readSummary)?.generated ?? '',
      gathered: () => originsOf(entries ?? []),
    });
    this.config = config;
    this.index = index;
    this.entries = entries;
    this.corpus = config?.fault ? undefined : corpus;
    this.setAsideFolders = SET_ASIDE_FOLDERS.map((name) =>
      readFindingFolder(workspace, join(folder, name), config),
    );
  }

  /** Every finding has been read, those set aside too. */
  get isLoaded(): boolean {
    return this.entries !== undefined && this.setAsideFolders.every(({ corpus }) => corpus);
  }

  /** In findings/ and set aside. */
  get everyFinding(): Finding[] {
    return [this, ...this.setAsideFolders].flatMap(({ corpus }) => corpus?.findings ?? []);
  }

  get archive(): Corpus | undefined {
    return this.setAsideFolders[0]?.corpus;
  }

  membersFile(version: string): MembersSummary | undefined {
    return this.workspace.files.read(this.paths.members(version), readSummary);
  }

  pathOf(finding: { name: string }): string {
    return this.paths.findings + sep + finding.name;
  }

  /** A finding by id or alias, in findings/ or else set aside. */
  locate(id: string): Located | undefined {
    for (const { name, index, corpus } of [
      { name: undefined, index: this.index, corpus: this.corpus },
      ...this.setAsideFolders,
    ]) {
      const finding = corpus?.find(id);
      if (finding) return { finding, path: index.folder + sep + finding.name, setAsideIn: name };
    }
    return undefined;
  }

  /** The id that a finding has now, wherever it is. One that is nowhere keeps the name given. */
  currentId(id: string): string {
    return (this.corpus?.find(id) ?? this.locate(id)?.finding)?.id ?? id;
  }
}

/** Undefined for a folder that can have no findings. */
export function asTopic(folder: GoalFolder | undefined): Topic | undefined {
  return folder instanceof Topic ? folder : undefined;
}

export function hasTracesOfFindings({ files }: Workspace, folder: string): boolean {
  const paths = new Layout(folder);
  return (
    files.exists(paths.findings) ||
    files.list(paths.goals).some((name) => recordNamed(name)?.kind === 'members')
  );
}
