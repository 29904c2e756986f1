// The code that a task began with, from the repository alone.
import type { Host } from '../base/host/host';
import { gitLine, isShallow } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { filesOfCode, listCommit, type CodeFiles } from './code-listing';
import { withPins } from './pinned';
import type { Baseline } from './pinned-tests';

const START_AGAIN = 'give the task up with `goalpost finish --abandon` and start it again';

async function reasonCommitIsLost(host: Host, top: string, commit: string): Promise<string | undefined> {
  const succeeds = async (...args: string[]): Promise<boolean> =>
    (await gitLine(host, top, ...args)) !== undefined;
  if (await succeeds('merge-base', '--is-ancestor', '--end-of-options', commit, 'HEAD')) return undefined;

  const named = `the starting commit ${commit.slice(0, 12)}`;
  if (await succeeds('cat-file', '-e', '--end-of-options', `${commit}^{commit}`)) {
    // Any other clone would lack it, and so will this one once git has tidied up.
    if (await gitLine(host, top, 'for-each-ref', '--count=1', `--contains=${commit}`)) return undefined;
    return `${named} was rebased or amended away. Keep it with \`git tag goalpost-${commit.slice(0, 7)} ${commit.slice(0, 12)}\`, or ${START_AGAIN}`;
  }
  if (await isShallow(host, top)) {
    return `this clone is shallow, and lacks ${named}. Run \`git fetch --unshallow\``;
  }
  return `${named} is not in this repository, and may have been rebased away. Fetch it, or ${START_AGAIN}`;
}

export async function requireStartingCommit(
  { host }: Workspace,
  top: string,
  { commit }: Baseline,
): Promise<void> {
  const reason = await reasonCommitIsLost(host, top, commit);
  if (reason !== undefined) throw new Refusal(reason);
}

/** For a baseline whose commit has been required. */
export async function listStartingCode(
  workspace: Workspace,
  top: string,
  { commit, uncommitted }: Baseline,
): Promise<CodeFiles> {
  return withPins(filesOfCode(await listCommit(workspace, top, commit)), uncommitted);
}

export async function startingCodeOf(
  workspace: Workspace,
  top: string,
  baseline: Baseline,
): Promise<CodeFiles> {
  await requireStartingCommit(workspace, top, baseline);
  return listStartingCode(workspace, top, baseline);
}
