// The files that a person has saved in the editor. Those are theirs, even if an agent's command was running.
import { join } from 'node:path';
import { ignoreIoErrors } from '../base/host/errors';
import { textIfAny, treeAround } from '../base/host/hook-io';
import type { Host } from '../base/host/host';
import { jsonLines } from '../base/json/values';
import { sessionsFolder } from './session-files';

/** `before` and `after` are when the file had last changed. `before` is 0 for a new file. */
export interface Save {
  path: string;
  before: number;
  after: number;
}

const MOST_KEPT = 2000;

function savesPathOf(host: Host): string {
  return join(host.stateFolder(), 'saves.jsonl');
}

export function readSaves(host: Host): Save[] {
  return jsonLines(textIfAny(savesPathOf(host)) ?? '').flatMap(({ value }) =>
    value ? [value as unknown as Save] : [],
  );
}

/** Only where a guard has ever run. Saves that follow one another are kept as one. */
export function noteSave(host: Host, { path, before, after }: Save): void {
  if (!host.statOf(sessionsFolder()) || treeAround(path) === undefined) return;
  const saves = readSaves(host);
  const real = host.realPath(path);
  const last = saves.find((save) => save.path === real);
  const kept = [
    ...saves.filter((save) => save !== last),
    { path: real, before: last?.after === before ? last.before : before, after },
  ];
  const lines = kept.slice(-MOST_KEPT).map((save) => JSON.stringify(save));
  ignoreIoErrors(() => host.savePrivately(savesPathOf(host), lines.join('\n')));
}
