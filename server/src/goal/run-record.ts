// A research run is on disk from its start, so that whoever comes next can finish it.
import { dirname, join } from 'node:path';
import { ignoreIoErrors } from '../base/host/errors';
import { objectOf, prettyJson, stringOf, stringsOf } from '../base/json/values';
import type { Reader } from '../base/store/files';
import { Layout } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { LOCK_LIFETIME_MINUTES } from '../base/write/lock';
import { versionIdOf } from './goal';
import type { GoalFolder } from './goal-folder';

export interface RunDelta {
  topic: string;
  version: string;
  gap_dimensions: string[];
  stale: string[];
  open_checks: string[];
}

export interface RunRecord extends RunDelta {
  deltaFile: string;
  /** The ids that were there when the run began. */
  known: string[];
  /** By the file system's clock, which also dates locks. */
  began: number;
}

/** The first name gives it a members file's size limit, which it needs for the same reason. */
const BEFORE = 'before.members.json';
const DELTA = 'delta.json';
const PROCESS = 'process.json';
const BY_PERSON = 'by-person.json';

export function deltaFileOf(folder: string): string {
  return join(new Layout(folder).run, DELTA);
}

/** Names the process that the run lasts as long as: first the one that began it, then its researcher. */
export function noteProcess(workspace: Workspace, folder: string, pid: number): void {
  const { host } = workspace;
  const { run } = new Layout(folder);
  if (host.statOf(run)) host.save(join(run, PROCESS), JSON.stringify({ ...host.ownProcess(), pid }));
  workspace.changed(run);
}

export function saveRun(workspace: Workspace, delta: RunDelta, known: string[]): void {
  const { host } = workspace;
  const { run } = new Layout(delta.topic);
  host.save(join(run, '.gitignore'), '*\n');
  host.save(join(run, DELTA), prettyJson(delta));
  host.save(join(run, BEFORE), JSON.stringify({ ...delta, known }));
  noteProcess(workspace, delta.topic, host.ownProcess().pid);
}

const readRun: Reader<Omit<RunRecord, 'began'> | undefined> = ({ value }, path) => {
  const { topic, version, gap_dimensions: gap, stale, known, open_checks: open } = objectOf(value);
  const id = versionIdOf(version);
  return id === undefined
    ? undefined
    : {
        topic: stringOf(topic) ?? '',
        version: id,
        gap_dimensions: stringsOf(gap),
        stale: stringsOf(stale),
        open_checks: stringsOf(open),
        known: stringsOf(known),
        deltaFile: join(dirname(path), DELTA),
      };
};

export function runOf({ files, host }: Workspace, deltaFile: string): RunRecord | undefined {
  const path = join(dirname(deltaFile), BEFORE);
  const record = files.readSaved(path, readRun);
  return record && { ...record, began: host.statOf(path)?.mtimeMs ?? 0 };
}

/** The pid of a run that is still going. As with a lock, no run is believed for more than 240 minutes. */
export function processOf(workspace: Workspace, run: RunRecord): number | undefined {
  const { host } = workspace;
  const { host: machine, pid } = objectOf(
    workspace.readFromDisk(join(dirname(run.deltaFile), PROCESS))?.value,
  );
  if (typeof machine !== 'string' || typeof pid !== 'number') return undefined;
  return host.machineTime() - run.began < LOCK_LIFETIME_MINUTES * 60_000 &&
    host.isRunning({ host: machine, pid }) !== false
    ? pid
    : undefined;
}

/** A run that has ended and was never finished. */
export function unfinishedRun(workspace: Workspace, folder: string): RunRecord | undefined {
  const run = runOf(workspace, deltaFileOf(folder));
  return run && processOf(workspace, run) === undefined ? run : undefined;
}

/** The ids of the findings that a person added or verified through Goalpost since the run began. */
export function workOfPerson(workspace: Workspace, deltaFile: string): string[] {
  return stringsOf(workspace.readFromDisk(join(dirname(deltaFile), BY_PERSON))?.value);
}

/** Does nothing outside a run, or for a command that its researcher or any agent started. */
export function noteWorkOfPerson({ workspace, folder }: GoalFolder, ids: readonly string[]): void {
  const { host } = workspace;
  const deltaFile = deltaFileOf(folder);
  const mayBeResearcher = host.variable('GOALPOST_DELTA') !== undefined || workspace.agent !== undefined;
  if (mayBeResearcher || !runOf(workspace, deltaFile)) return;

  const all = [...workOfPerson(workspace, deltaFile), ...ids];
  ignoreIoErrors(() => host.save(join(dirname(deltaFile), BY_PERSON), JSON.stringify(all)));
}

export function unfinishedInWords({ version }: RunRecord): string {
  return `A research run under ${version} is unfinished, so its findings are not stamped. Update finishes it.`;
}

/** A researcher's own files beside the delta are left alone. */
export function discardRun(workspace: Workspace, { deltaFile }: RunRecord): void {
  const { host } = workspace;
  const folder = dirname(deltaFile);
  for (const name of [BEFORE, DELTA, PROCESS, BY_PERSON]) host.removeTree(join(folder, name));
  if (host.namesIn(folder).every((name) => name === '.gitignore')) host.removeTree(folder);
  workspace.changed(folder);
}
