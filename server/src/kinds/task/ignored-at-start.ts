import { basename, join } from 'node:path';
import { ignoreIoErrors } from '../../base/host/errors';
import { stringsOf } from '../../base/json/values';
import { MAX_RECORD_BYTES } from '../../base/store/layout';
import { userFileFor } from '../../base/store/user-folder';
import { Workspace } from '../../base/store/workspace';
import { type CodeFiles, repositoriesIn } from '../../change/code-listing';
import { listIgnored } from '../../change/copy/ignored-files';

// What git ignored in a work tree when a task began there. Anything else that it ignores came with the work.

function recordPathOf(workspace: Workspace, top: string, task: string): string {
  return userFileFor(workspace, top, join('ignored', `${basename(task)}.json`));
}

/** Gives the function that stores the record. */
export async function surveyIgnored(
  workspace: Workspace,
  top: string,
  code: CodeFiles,
  task: string,
): Promise<() => void> {
  const { others } = await listIgnored(workspace, top, repositoriesIn(code));
  return () =>
    ignoreIoErrors(() => workspace.host.save(recordPathOf(workspace, top, task), JSON.stringify(others)));
}

/** Undefined in any other work tree or clone. */
export function readIgnoredAtStart(workspace: Workspace, top: string, task: string): string[] | undefined {
  const record = workspace.readFromDisk(recordPathOf(workspace, top, task), MAX_RECORD_BYTES)?.value;
  return Array.isArray(record) ? stringsOf(record) : undefined;
}
