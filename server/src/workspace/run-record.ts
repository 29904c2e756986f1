// What a research run needs to be started and, even after a crash, finished. It lives outside the topic.
import { mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { versionIdOf } from '../goal/goal';
import { objectOf, prettyJson, stringsOf } from '../json/values';
import { readDocument } from './disk';
import { Refusal } from '../shared/refusal';

export interface Delta {
  topic: string;
  version: string;
  gap_dimensions: string[];
  stale: string[];
}

export interface RunRecord extends Delta {
  /** The file names and ids that were there when the run began. */
  known: string[];
}

/** The name gives it a members file's size limit, which it needs for the same reason. */
const BEFORE = 'before.members.json';

/** Returns the path of the file for GOALPOST_DELTA. */
export function saveRun({ known, ...delta }: RunRecord): string {
  const folder = mkdtempSync(join(tmpdir(), 'goalpost-run-'));
  writeFileSync(join(folder, BEFORE), JSON.stringify({ ...delta, known }));
  writeFileSync(join(folder, 'delta.json'), prettyJson(delta));
  return join(folder, 'delta.json');
}

export function loadRun(deltaFile: string, topic: string): RunRecord {
  const record = objectOf(readDocument(join(dirname(deltaFile), BEFORE))?.value);
  const version = versionIdOf(record.version);
  if (!version || record.topic !== topic)
    throw new Refusal(`${deltaFile} is not the delta file of an unfinished run in this topic.`);
  return {
    topic,
    version,
    gap_dimensions: stringsOf(record.gap_dimensions),
    stale: stringsOf(record.stale),
    known: stringsOf(record.known),
  };
}

export function discardRun(deltaFile: string): void {
  const folder = dirname(deltaFile);
  for (const name of [BEFORE, 'delta.json']) rmSync(join(folder, name), { force: true });
  try {
    rmdirSync(folder);
  } catch {
    // The researcher left files of its own beside the delta.
  }
}
