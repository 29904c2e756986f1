// What the guard can answer without loading the engine, which most tool calls never need.
import { resolve } from 'node:path';
import { existingFile, fileRevisionText, textIfAny } from '../host/hook-io';
import { sessionFile, type GuardAnswer, type GuardEvent, type ToolUse } from './events';

/** What the last look saw. While each file keeps its revision, there is nothing new to say. */
export interface Watch {
  marks: [path: string, revision: string][];
  /** There are too many findings to watch each, so only their folders are watched. */
  partial: boolean;
}

export const WATCH_FILE = 'watch.json';

const PROTECTED_RECORDS = [
  {
    pattern: /[\\/]goals[\\/]goal-gv-[0-9a-f]{12}\.json$/,
    reason:
      'A snapshot never changes. To change the goal, edit goal.json and run `goalpost reshape --rationale TEXT`. `goalpost recover` fixes a damaged snapshot.',
  },
  {
    pattern: /[\\/]proofs[\\/]proof-gv-[0-9a-f]{12}-[0-9a-f]{12}\.json$/,
    reason: 'A receipt never changes. `goalpost prove` writes a new one.',
  },
  {
    pattern: /[\\/]goals[\\/]lineage\.jsonl$/,
    reason:
      'Only Goalpost adds to the log: use `goalpost reshape`, `exclude`, `judge` or `retire`. `goalpost merge` resolves a conflict in it.',
  },
];

/** Why an agent must not edit this file, or undefined if it may. */
function reasonToRefuseEdit(path: string): string | undefined {
  const realPath = existingFile(path);
  if (realPath === undefined) return undefined; // Creating a record is allowed.

  // A link may lead to a record, so both names are tested.
  const record = PROTECTED_RECORDS.find(({ pattern }) => pattern.test(path) || pattern.test(realPath));
  if (!record) return undefined;

  const isAnotherProgramsLog = realPath.endsWith('.jsonl') && !textIfAny(realPath)?.includes('"gv-');
  return isAnotherProgramsLog ? undefined : record.reason;
}

export function answerBeforeTool({ tools, cwd }: GuardEvent): GuardAnswer {
  const files = tools.flatMap(({ file }) => (file === undefined ? [] : [resolve(cwd, file)]));
  return { denial: files.map(reasonToRefuseEdit).find(Boolean) };
}

/** A new JSON file may be anywhere, and a finding that is not watched may have been rewritten in place. */
function mayEscapeWatch({ file = '', command = '' }: ToolUse, watch: Watch): boolean {
  return file.endsWith('.json') || (watch.partial && /findings|\.json/.test(command));
}

export function isAsLastSeen(event: GuardEvent): boolean {
  const text = textIfAny(sessionFile(event, WATCH_FILE));
  if (text === undefined) return false;

  const watch = JSON.parse(text) as Watch;
  if (event.tools.some((tool) => mayEscapeWatch(tool, watch))) return false;
  return watch.marks.every(([path, revision]) => fileRevisionText(path) === revision);
}
