// A large repository with a goal that has been proved, and timers for the fingerprint of its code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../scripts/tools/shell.mjs';
import { CLI, writeGoal } from './corpus.mjs';
import { timed } from './timing.mjs';

const FILES_IN_A_FOLDER = 100;
const CHANGED_FILES = 10;

const git = (root, ...args) =>
  execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.org', ...args], {
    cwd: root,
    encoding: 'utf8',
  });

function folderOf(root, file) {
  const folder = Math.floor(file / FILES_IN_A_FOLDER);
  return join(root, `packages/package-${Math.floor(folder / 20)}/src/feature-${folder}`);
}

function writeSource(root, file, value) {
  writeFileSync(join(folderOf(root, file), `module-${file}.js`), `export const value${file} = ${value};\n`);
}

function changeFiles({ root, files }, round) {
  for (let n = 0; n < CHANGED_FILES; n++) writeSource(root, (n * files) / CHANGED_FILES, `'${round}'`);
}

export function writeRepository(root, files) {
  for (let file = 0; file < files; file++) {
    if (file % FILES_IN_A_FOLDER === 0) mkdirSync(folderOf(root, file), { recursive: true });
    writeSource(root, file, 0);
  }
  const repository = { root, files, goal: writeGoal(root, { verify: 'true exits 0' }) };
  git(root, 'init', '--quiet');
  git(root, 'add', '--all');
  git(root, '-c', 'gc.auto=0', '-c', 'maintenance.auto=false', 'commit', '--quiet', '--message', 'Save');
  changeFiles(repository, 'first');
  execFileSync(process.execPath, [CLI, 'prove', 't', '--run'], { cwd: root, stdio: 'ignore' });
  return repository;
}

/** The engine's own function, since a command's time would be mostly Node's. */
async function loadEngine() {
  const outfile = join(ROOT, '.cache/bench-engine.cjs');
  const contents = [
    'goal/evidence/code-fingerprints',
    'base/store/workspace',
    'change/branch',
    'change/code-listing',
  ]
    .map((name) => `export * from './server/src/${name}';`)
    .join('');
  await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: 'node',
    packages: 'external',
    outfile,
  });
  return createRequire(import.meta.url)(outfile);
}

/** Two timers, each of which first changes ten files: the fingerprint's, and that of `git status`. */
export async function fingerprintTimers(repository) {
  const { observeCode, Workspace } = await loadEngine();
  const seen = new Set();
  const fingerprint = (round) => {
    changeFiles(repository, round);
    return timed(async () => {
      const { value } = (await observeCode(new Workspace({}), { folder: repository.root })).fingerprint;
      assert(value !== undefined && !seen.has(value));
      seen.add(value);
    });
  };
  const status = (round) => {
    changeFiles(repository, `status ${round}`);
    return timed(() =>
      assert.equal(git(repository.root, 'status').match(/modified:/g).length, CHANGED_FILES),
    );
  };
  return [fingerprint, status];
}

export async function fingerprintTimer(root) {
  const { observeCode, Workspace } = await loadEngine();
  return () =>
    timed(async () => assert((await observeCode(new Workspace({}), { folder: root })).fingerprint.value));
}

/** Puts the work on a branch, and main so many commits ahead of where it left. */
function growHistory({ root }, commits) {
  const branch = git(root, 'symbolic-ref', 'HEAD').trim();
  git(root, 'checkout', '--quiet', '-b', 'work');
  const commitAt = (n) =>
    `commit ${branch}\ncommitter Bench <bench@example.org> ${Math.floor(Date.now() / 1000) + n} +0000\ndata 0\n${n === 0 ? 'from refs/heads/work\n' : ''}M 644 inline log\ndata <<END\n${n}\nEND\n`;
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: root,
    input: Array.from({ length: commits }, (_, n) => commitAt(n)).join(''),
  });
  return branch;
}

/** Two timers: a review's search for its base and the changed files, and git's own. */
export async function baseTimers(repository, commits) {
  const { openBranch, differingNames, Workspace } = await loadEngine();
  const { root } = repository;
  const target = growHistory(repository, commits);
  const ours = () =>
    timed(async () => {
      const { base, now } = await openBranch(new Workspace({}), root);
      assert.equal(differingNames(base, now).length, CHANGED_FILES);
    });
  const gits = () => timed(() => assert(git(root, 'status') && git(root, 'merge-base', 'HEAD', target)));
  return [ours, gits];
}
