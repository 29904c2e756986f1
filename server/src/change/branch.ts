// A branch against its base, with no goal: what it fixed, what it broke, and which old tests it changed.
import { resolve } from 'node:path';
import { askGit, isShallow, UNSHALLOW } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import type { RunControls } from '../protocol/operations';
import type { CheckResult } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { filesOfCode, listCommit, listWorkTree, UnreadableCode } from './code-listing';
import type { Comparison } from './comparison';
import { Contents } from './contents';
import { decideChange } from './decide';
import type { ComparedCode } from './file-changes';
import { findSuite, projectAsIn, type ProjectSuite, requireSuite, testPatternsOf } from './project-suite';
import type { RunsOptions } from './runs';
import { findScripts } from './scripts';
import { type Base, findBase, refuseMergeInProgress } from './target';
import { patternsCovering } from './test-files';

export interface Branch extends ComparedCode {
  workspace: Workspace;
  /** Where the review was asked for. */
  folder: string;
  target: string;
  /** The base. */
  commit: string;
}

export interface BranchSuite extends ProjectSuite {
  /** Patterns for the test files. */
  files: string[];
}

async function requireBase(workspace: Workspace, top: string, since: string | undefined): Promise<Base> {
  refuseMergeInProgress(workspace, top);
  // Such a clone may take its one branch for the default, and so find nothing changed.
  if (since === undefined && (await isShallow(workspace.host, top))) {
    throw new Refusal(`this clone is shallow, so its base cannot be told. ${UNSHALLOW}`);
  }

  const base = await findBase(workspace, top, since);
  if (base) return base;
  throw new Refusal(
    'no target branch was found: there is no remote default, main or master. Name one with --since, or as "target" in goalpost.config.json',
  );
}

function notReviewed(error: unknown): never {
  if (!(error instanceof Refusal || error instanceof UnreadableCode)) throw error;
  throw new Refusal(`Nothing was reviewed: ${error.message.replace(/\.$/, '')}.`);
}

export async function openBranch(
  workspace: Workspace,
  folder: string,
  since: string | undefined,
): Promise<Branch> {
  const top = resolve(folder, (await askGit(workspace, folder, ['rev-parse', '--show-cdup'])).trim());
  const listBase = async (): Promise<Pick<Branch, 'target' | 'commit' | 'base'>> => {
    const { target, commit } = await requireBase(workspace, top, since);
    return { target: target.name, commit, base: filesOfCode(await listCommit(workspace, top, commit)) };
  };

  const [base, now] = await Promise.all([listBase(), listWorkTree(workspace, top).then(filesOfCode)]).catch(
    notReviewed,
  );
  return { ...base, workspace, top, folder, now, since };
}

/** Nothing in the branch may choose its own tests. Only where the base has no command does the branch's count. */
export async function findBranchSuite(
  branch: Branch,
  given: string | undefined,
  ofTask: ProjectSuite | undefined,
): Promise<BranchSuite | undefined> {
  const { workspace, top, folder, base, now } = branch;
  const contents = new Contents(workspace, top, now);
  const old = await projectAsIn(contents, base, folder);
  const suite =
    given === undefined
      ? (findSuite(old, base) ?? findSuite({ workspace, top, folder }, now) ?? ofTask)
      : requireSuite(old, given);
  if (!suite) return undefined;

  const scripts = await findScripts(contents, base, suite.folder, suite.command);
  return { ...suite, files: await patternsCovering(contents, base, testPatternsOf(old), scripts) };
}

export function decideBranch(
  { workspace, top, base, now }: Branch,
  { files, ...suite }: BranchSuite,
  agreed: Pick<Comparison, 'mayFail' | 'isApproved'>,
  controls: RunControls & Pick<RunsOptions, 'timeout' | 'sharedRuns'>,
): Promise<CheckResult> {
  const options = { ...controls, ...suite, contents: new Contents(workspace, top, now), topic: top };
  const asked = {
    files,
    needs: 'nothing' as const,
    targets: [],
    accepted: [],
    earlierFiles: [],
    unavailable: [],
  };
  return decideChange(options, () => ({ ...asked, ...agreed, before: base, base }));
}
