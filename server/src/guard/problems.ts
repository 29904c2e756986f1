// What is wrong in a project, as the guard sees it: diagnostics, destroyed records and lost versions.
import { basename, dirname, join, resolve } from 'node:path';
import { contentDigest, sha256 } from '../base/json/canonical';
import type { JsonDocument } from '../base/json/document';
import { recordNamed, TASKS_FOLDER } from '../base/store/layout';
import { isWithin, shownPath } from '../base/store/paths';
import { isInOtherWorktree } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { checkFiles } from '../engine/lint-files';
import { readGoal } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { finishOf } from '../goal/life';
import { lostLines } from '../goal/log';
import { receiptsOf } from '../goal/proof/receipts';
import type { GuardedTree } from './session';

export interface GuardProblem {
  /** The same wherever the text moves to. */
  key: string;
  path: string;
  line: string;
  /** It is worth sending the agent back for. */
  blocksStop: boolean;
}

/** They follow from ordinary work, and Goalpost settles them itself. */
const ROUTINE = ['members/out-of-date', 'run/unfinished'];

/** With `since`, findings that have not been written since then are passed over. */
export async function diagnoseProject(
  workspace: Workspace,
  root: string,
  since = 0,
): Promise<{ problems: GuardProblem[]; files: string[] }> {
  const passOver = (path: string): boolean =>
    basename(dirname(path)) === 'findings' && workspace.host.fileRevisionOf(path) < since;
  const { files } = await checkFiles(workspace, [root], { passOver });
  const own = files.filter(({ path }) => !isInOtherWorktree(workspace, root, path));
  const problems = own.flatMap(({ path, document, diagnostics }) =>
    diagnostics
      .filter(({ code, severity }) => severity !== 'info' && !ROUTINE.includes(code))
      .map(({ code, severity, message, span }) => ({
        key: sha256([path, code, message].join('\0')),
        path,
        line: `${shownPath(path, root)}:${document.position(span.start).line + 1} ${severity} ${code}: ${message}`,
        blocksStop: severity === 'error',
      })),
  );
  return { problems, files: own.map(({ path }) => path) };
}

function recordsOf(topic: GoalFolder): string[] {
  const { paths, recorded, snapshots, log } = topic;
  return [
    ...[...snapshots.keys()]
      .filter((version) => topic.hasSnapshot(version))
      .map((version) => paths.snapshot(version)),
    ...recorded.map((version) => paths.members(version)),
    ...receiptsOf(topic)
      .filter(({ fault }) => !fault)
      .map(({ path }) => path),
    ...(log.document ? [paths.log] : []),
  ];
}

/** Whether a file still holds all that its copy did. A members file is rewritten as findings come and go. */
function survives(path: string, copy: JsonDocument, now: JsonDocument | undefined): boolean {
  if (!now) return false;
  if (path.endsWith('.jsonl')) return lostLines(copy.text, now.text).length === 0;
  const record = recordNamed(basename(path));
  return record
    ? record.kind === 'members' || readGoal(now)?.id === record.version
    : contentDigest(now) === contentDigest(copy);
}

/** Names the records that have been destroyed, and keeps a copy of each of the others. */
export function destroyedRecords(
  workspace: Workspace,
  root: string,
  tree: GuardedTree,
  topics: readonly GoalFolder[],
  copies: string,
): GuardProblem[] {
  const { host } = workspace;
  // A finished task is history, and its folder may be deleted.
  const finished = topics.filter((topic) => finishOf(topic) && !tree.topics[topic.folder]?.isHeld);
  const present = topics.filter((topic) => !finished.includes(topic)).flatMap(recordsOf);
  const destroyed = Object.entries(tree.records).filter(([path, kept]) => {
    const copy = workspace.readFromDisk(kept);
    // A topic may have been moved, with its records.
    const places = host.statOf(resolve(path, '../../goal.json'))
      ? [path]
      : present.filter((other) => basename(other) === basename(path));
    return copy !== undefined && !places.some((place) => survives(path, copy, workspace.readFromDisk(place)));
  });
  for (const path of present.filter((each) => !destroyed.some(([lost]) => lost === each))) {
    const kept = join(copies, `${sha256(path).slice(0, 8)}-${basename(path)}`);
    tree.records[path] = kept;
    if (host.fileRevisionOf(path) >= Math.min(host.fileRevisionOf(kept), Date.now()) - 1000) {
      host.save(kept, workspace.readFromDisk(path)?.source ?? '');
    }
  }
  return destroyed.map(([path, kept]) => ({
    key: `destroyed ${path}`,
    path,
    blocksStop: true,
    line: `${shownPath(path, root)} is a record, and was changed or removed. It is kept as it was in ${kept}`,
  }));
}

/** A version that was replaced by another that is stamped, with no snapshot left of it. */
export function lostVersions(
  root: string,
  { topics: starts, records }: GuardedTree,
  topics: readonly GoalFolder[],
): GuardProblem[] {
  return Object.entries(starts).flatMap(([folder, { version }]) => {
    const topic = topics.find((each) => each.folder === folder);
    // With no record of it watched, a task that is gone was a finished one.
    const isCleared =
      !topic &&
      basename(dirname(folder)) === TASKS_FOLDER &&
      !Object.keys(records).some((path) => isWithin(path, folder));
    const isKept =
      isCleared ||
      version === null ||
      topic?.lineage.current === version ||
      topics.some((each) => each.fileOfVersion(version));
    const line = `${shownPath(join(folder, 'goal.json'), root)} was ${version} when work began, and no snapshot holds that version. \`goalpost ${topic?.lineage.has(version ?? '') ? 'recover' : 'restore'}\` brings it back.`;
    return isKept ? [] : [{ key: `lost ${folder}`, path: join(folder, 'goal.json'), blocksStop: true, line }];
  });
}
