// What the guard can answer without loading the engine, which most tool calls and idle turns never need.
import { resolve } from 'node:path';
import { canonicalPath } from '../base/host/canonical-path';
import { existingFile, fileRevisionText, textIfAny, treeAround } from '../base/host/hook-io';
import { jsonLines } from '../base/json/values';
import type { GuardAnswer, GuardEvent, ToolUse } from '../protocol/guard';
import { type Activity, isFullyReported, mayWrite, placesOf, unjudgedActivity } from './activity';
import { treesEnteredBy } from './entered-trees';
import { sessionFile } from './session-files';

/** What the last inspection saw. While each file keeps its revision, there is nothing new to say. */
export interface Watch {
  revisions: [path: string, revision: string][];
  /** There are too many findings to watch each, so only their folders are watched. */
  partial: boolean;
  /** The work tree that was looked at, if it is one. */
  tree?: string | undefined;
  /** Only while a stop would have nothing to say. `code` is the fingerprint that it must still have, if any matters. */
  idleStop?: { code: string | null } | undefined;
  /** The person has yet to be told something. */
  hasNotes?: boolean;
}

export const WATCH_FILE = 'watched.json';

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
      'Only Goalpost adds to the log: use `goalpost dispute`, `reshape`, `exclude`, `judge` or `retire`. `goalpost merge` resolves a conflict in it.',
  },
  {
    pattern: /[\\/]\.goalpost[\\/][^\\/]+[\\/]pinned[\\/]\w+\.json$/,
    reason: "That is a task's copy of a file as it was pinned, and it never changes.",
  },
];

/** Commands by which a goal asks less. The guard does not rest on this, since a shell line can hide anything. */
const FOR_A_PERSON =
  /(?:\bgoalpost|cli\.js)['"]?\s+(accept|allow|finish\b[^;&|\n]*--abandon|dispute\b[^;&|\n]*--dismiss|agents\b[^;&|\n]*--remove)\b(?![^;&|\n]*--(?:help|dry-run))/;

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

function filesOf({ tools, cwd }: GuardEvent): string[] {
  return tools.flatMap(({ files }) => files.map((file) => canonicalPath(resolve(cwd, file))));
}

export function answerBeforeTool(event: GuardEvent): GuardAnswer {
  const loosening = event.tools.map(({ command = '' }) => FOR_A_PERSON.exec(command)?.[1]).find(Boolean);
  return {
    denial: filesOf(event).map(reasonToRefuseEdit).find(Boolean),
    question:
      loosening &&
      `\`goalpost ${/\w+/.exec(loosening)?.[0]}\` is a person's decision. An agent that thinks a test or check is wrong runs \`goalpost dispute\`, and stops.`,
  };
}

function readWatch(event: GuardEvent): Watch | undefined {
  return jsonLines(textIfAny(sessionFile(event, WATCH_FILE)) ?? '')[0]?.value as Watch | undefined;
}

function isUnchanged(watch: Watch, places: readonly string[]): boolean {
  const isElsewhere = (path: string): boolean => ![undefined, watch.tree].includes(treeAround(path));
  return (
    !places.some(isElsewhere) &&
    watch.revisions.every(([path, revision]) => fileRevisionText(path) === revision)
  );
}

/** A new JSON file may be anywhere, and a finding that is not watched may have been rewritten in place. */
function mayEscapeWatch({ files, command = '' }: ToolUse, watch: Watch): boolean {
  return files.some((file) => file.endsWith('.json')) || (watch.partial && /findings|\.json/.test(command));
}

export function isAsLastSeen(event: GuardEvent): boolean {
  const watch = readWatch(event);
  if (!watch || event.tools.some((tool) => mayEscapeWatch(tool, watch))) return false;
  const entered = event.tools.flatMap((tool) => treesEnteredBy(tool, event.cwd));
  return isUnchanged(watch, [event.cwd, ...filesOf(event), ...entered]);
}

/** Whether the turn that is stopping has changed nothing. `fingerprintOf` is called at most once. */
export async function isIdleStop(
  event: GuardEvent,
  log: readonly Activity[],
  fingerprintOf: (tree: string) => Promise<string | undefined>,
): Promise<boolean> {
  const watch = readWatch(event);
  if (!watch || watch.hasNotes) return false;

  const writing = unjudgedActivity(log).filter(mayWrite);
  if (writing.length === 0 && isFullyReported(log)) return true;

  const places = [event.cwd, ...writing.flatMap(placesOf)];
  if (!watch.idleStop || watch.partial || !isUnchanged(watch, [...new Set(places)])) return false;
  return (
    watch.idleStop.code === null ||
    (watch.tree !== undefined && (await fingerprintOf(watch.tree)) === watch.idleStop.code)
  );
}
