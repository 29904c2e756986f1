// The names and places of the files that Goalpost reads, and how much of each it will read.
import { basename, dirname, join, relative, sep } from 'node:path';
import { MAX_BYTES, MIB } from '../json/limits';

export type Kind =
  | 'goal'
  | 'snapshot'
  | 'members'
  | 'receipt'
  | 'finding'
  | 'config'
  | 'plan'
  | 'policy'
  | 'mission'
  | 'team'
  | 'settings';

export const CONFIG_NAME = 'harness.config.json';
export const POLICY_NAME = 'replanning.json';
export const MISSION_NAME = 'mission.json';
export const TEAM_NAME = 'team.json';
export const SETTINGS_NAME = 'goalpost.config.json';
/** At the top of a repository. It has a folder for each task. */
export const TASKS_FOLDER = '.goalpost';
export const SET_ASIDE_FOLDERS = ['archive', 'quarantine'] as const;

/** Where a topic keeps things. Versions are checked against the id pattern before they come here. */
export class Layout {
  readonly goal: string;
  readonly goals: string;
  readonly log: string;
  readonly findings: string;
  readonly archive: string;
  readonly quarantine: string;
  readonly index: string;
  readonly proofs: string;
  /** The record of a research run, from its start until it is finished. */
  readonly run: string;

  constructor(readonly folder: string) {
    this.goal = join(folder, 'goal.json');
    this.goals = join(folder, 'goals');
    this.log = join(this.goals, 'lineage.jsonl');
    this.findings = join(folder, 'findings');
    this.archive = join(folder, 'archive');
    this.run = join(folder, '.goalpost-run');
    this.proofs = join(folder, 'proofs');
    this.quarantine = join(folder, 'quarantine');
    this.index = join(folder, 'research-index.json');
  }

  snapshot(version: string): string {
    return `${this.goals}${sep}goal-${version}.json`;
  }

  members(version: string): string {
    return `${this.goals}${sep}goal-${version}.members.json`;
  }

  /** A task's copy of some content that no commit is sure to have, by the id that git gives it. */
  pinned(id: string): string {
    return join(this.folder, 'pinned', `${id}.json`);
  }

  /** A path as a message shows it. */
  shown(path: string): string {
    return relative(this.folder, path).replaceAll(sep, '/');
  }
}

export function recordNamed(name: string): { kind: 'snapshot' | 'members'; version: string } | undefined {
  const [, version, members] = /^goal-(gv-[0-9a-f]{12})(\.members)?\.json$/.exec(name) ?? [];
  return version === undefined ? undefined : { kind: members ? 'members' : 'snapshot', version };
}

/** Dot-files are findings that are still being written. */
export function isFindingName(name: string): boolean {
  return name.endsWith('.json') && !name.startsWith('.');
}

export function isGovernorFolder(folder: string): boolean {
  return /[\\/]\.harnery[\\/](?:governors|supervisors)[\\/][^\\/]+$/.test(folder);
}

export function isPlanFolder(folder: string): boolean {
  return basename(dirname(folder)) === 'plans' && isGovernorFolder(dirname(dirname(folder)));
}

/** A record lists every finding, so it grows with the corpus and gets more room than what people write. */
export const MAX_RECORD_BYTES = 64 * MIB;
const MAX_INDEX_BYTES = 256 * MIB;

/** The most that is read of one of a project's files. */
export function sizeLimitOf(path: string): number {
  if (path.endsWith('research-index.json')) return MAX_INDEX_BYTES;
  return /(?:\.members|[\\/]proof-gv-[\w-]+)\.json$|\.jsonl$/.test(path) ? MAX_RECORD_BYTES : MAX_BYTES;
}
