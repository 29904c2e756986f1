// Which files of a repository are a goal's own, and so no part of the code. They are told one by one, and not
// by their folder: a goal may lie at the top of a project, or beside the code that it is about.
import { join } from 'node:path';
import { isTopic } from './recognise';
import type { Workspace } from './workspace';

/** Nothing but Goalpost and the harness gives files these names. */
const RECORD =
  /(?:^|\/)(?:goals\/(?:goal-gv-[^/]+|lineage\.jsonl)$|proofs\/proof-gv-[^/]+$|\.(?:run-lock[^/]*|goalpost-run)\/|\.goalpost\.tmp-\w+$)/;

/** By name alone, so that an earlier commit has the same code after a finished task's folder is deleted. */
const OF_A_TASK =
  /^\.goalpost\/(?:\.(?:prettierrc|gitattributes|npmignore)|[^/]+\/(?:goal\.json|\.gitattributes|proofs\/\.prettierrc|pinned\/\w+\.json))$/;

/** These are a goal's only in a folder that holds one. */
const IN_A_TOPIC =
  /^(.*?)(?:^|\/)(?:goal\.json|research-index\.json|(?:findings|archive|quarantine)\/[^/]+\.json)$/;

/** Whatever matches either of those matches this, which is far quicker to test. */
export const MAY_BE_GOAL_FILE = /goal|proof-gv|run-lock|research-index|findings\/|archive\/|quarantine\//;

/** `path` is from the top of the work tree, with forward slashes. */
export function isGoalFile(workspace: Workspace, top: string, path: string): boolean {
  if (RECORD.test(path) || OF_A_TASK.test(path)) return true;

  const folder = IN_A_TOPIC.exec(path)?.[1];
  return folder !== undefined && isTopic(workspace, join(top, folder));
}
