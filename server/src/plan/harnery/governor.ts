// Reads the folders that Harnery keeps.
import { basename, join, relative, resolve } from 'node:path';
import { isObject, jsonLines, objectOf, stringOf, type JsonObject } from '../../base/json/values';
import { asDocument, type Files, type Reader } from '../../base/store/files';
import { isPlanFolder } from '../../base/store/layout';
import type { Workspace } from '../../base/store/workspace';
import { DAY } from '../../protocol/dates';
import { appliedRoot, planStatus, type PlanStatus } from '../events';

/** Something that a plan's context needs is missing or unreadable. */
export class DamagedContext extends Error {}

const readEvents: Reader<(JsonObject | undefined)[]> = (document) =>
  document.isUndecoded ? [undefined] : jsonLines(document.text).map(({ value }) => value);

/** Reads one governor's folder, and the work and workflow folders beside it. Never writes. */
export class Governor {
  readonly name: string;
  readonly intentPath: string;
  /** The folder that `harn` is run from. */
  readonly project: string;
  private readonly files: Files;
  readonly #harnery: string;

  constructor(
    readonly workspace: Workspace,
    readonly folder: string,
  ) {
    this.files = workspace.files;
    this.project = resolve(folder, '../../..');
    this.name = basename(folder);
    this.intentPath = join(folder, 'intent.json');
    this.#harnery = resolve(folder, '../..');
  }

  damage(path: string, what: string): DamagedContext {
    return new DamagedContext(`${relative(this.#harnery, path).replaceAll('\\', '/')} ${what}`);
  }

  object(path: string): JsonObject {
    const document = this.files.read(path, asDocument);
    if (!document) throw this.damage(path, 'is missing.');
    const [fault] = document.faults;
    if (!isObject(document.value)) {
      throw this.damage(path, `is unreadable: ${fault ? document.describe(fault) : 'it is not an object.'}`);
    }
    return document.value;
  }

  /** Undefined where there is no such file. */
  optional(path: string): JsonObject | undefined {
    return this.files.exists(path) ? this.object(path) : undefined;
  }

  /** A lease is live while its process exists, or for a day where that is on another machine. */
  isLeased(path: string): boolean {
    const { pid, host, created_at: created } = objectOf(this.files.read(path, asDocument)?.value);
    if (typeof pid !== 'number' || typeof host !== 'string') return false;
    const isRunning = this.workspace.host.isRunning({ host, pid });
    if (isRunning) this.workspace.leaseHolders.set(path, { host, pid });
    return isRunning ?? this.workspace.now() - Date.parse(stringOf(created) ?? '') < DAY;
  }

  isRunning(): boolean {
    return this.isLeased(join(this.folder, 'lease.json'));
  }

  isDecided(approval: string): boolean {
    const { approval_id: id, verdict } = objectOf(
      this.files.read(this.#inside('approvals', approval, 'decision.json'), asDocument)?.value,
    );
    return id === approval && (verdict === 'allow' || verdict === 'deny');
  }

  policy(): JsonObject {
    return objectOf(this.object(this.intentPath).replanning);
  }

  planFile(id: string, name: string): string {
    return join(this.planFolder(id), name);
  }

  status(id: string): PlanStatus {
    return planStatus(
      this.planEvents(id),
      this.files.exists(this.planFile(id, 'proposal.json')),
      (approval) => this.isDecided(approval),
    );
  }

  /** The root of the work that is active now. */
  activeRoot(): string | undefined {
    return (
      this.planIds()
        .map((id) => appliedRoot(this.planEvents(id)))
        .findLast(Boolean) ?? stringOf(this.object(this.intentPath).root_work_id)
    );
  }

  /** A long log's older lines are moved into numbered files in a folder beside it. Oldest first. */
  filesOfLog(path: string): string[] {
    const folder = `${path}.segments`;
    const segments = this.files.exists(folder) ? this.files.list(folder) : [];
    return [
      ...segments.filter((name) => /^\d{8}\.jsonl$/.test(name)).map((name) => join(folder, name)),
      path,
    ];
  }

  events(path: string): JsonObject[] {
    return this.filesOfLog(path).flatMap((file) => {
      const events = this.files.read(file, readEvents) ?? [];
      if (!events.every(isObject)) throw this.damage(file, 'has a line that is not JSON.');
      return events;
    });
  }

  /** Oldest first. */
  planIds(): string[] {
    return this.files.list(join(this.folder, 'plans')).filter((name) => /^plan-\d+-/.test(name));
  }

  planFolder(id: string): string {
    return join(this.folder, 'plans', id);
  }

  planEvents(id: string): JsonObject[] {
    return this.events(join(this.planFolder(id), 'events.jsonl'));
  }

  request(id: string): JsonObject {
    return this.object(join(this.planFolder(id), 'request.json'));
  }

  /** Ids come from files, so one that could leave the folder is damage. */
  #inside(folder: string, id: string, file: string): string {
    if (!/^[A-Za-z0-9][\w.-]*$/.test(id)) {
      throw new DamagedContext(`${JSON.stringify(id)} is not a valid id.`);
    }
    return join(this.#harnery, folder, id, file);
  }

  workIds(): readonly string[] {
    return this.files.list(join(this.#harnery, 'work'));
  }

  workPath(id: string): string {
    return this.#inside('work', id, 'intent.json');
  }

  hasWork(id: string): boolean {
    return this.files.exists(this.workPath(id));
  }

  workEvents(id: string): JsonObject[] {
    return this.events(this.#inside('work', id, 'events.jsonl'));
  }

  runFile(runId: string, name: string): string {
    return this.#inside('workflows', runId, name);
  }

  /** A run that is still going may have half a line at the end. */
  transcript(runId: string): JsonObject[] {
    return (this.files.read(this.runFile(runId, 'transcript.jsonl'), readEvents) ?? []).filter(isObject);
  }
}

export function planAt(
  workspace: Workspace,
  folder: string,
): { governor: Governor; planId: string } | undefined {
  return isPlanFolder(folder)
    ? { governor: new Governor(workspace, resolve(folder, '../..')), planId: basename(folder) }
    : undefined;
}

/** Undefined in place of anything that damage hides. The plan's own diagnostic names the damage. */
export function unlessDamaged<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof DamagedContext) return undefined;
    throw error;
  }
}
