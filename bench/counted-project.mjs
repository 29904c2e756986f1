// A repository on a branch, which counts the test files that each command runs.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI } from './corpus.mjs';

/** `suite` is one of `COUNTED_SUITES`. */
export function buildCountedProject(folder, { command, files, source, testFile }, oldFiles) {
  const root = join(folder, 'project');
  const log = join(folder, 'log');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.org', ...args], {
      cwd: root,
      stdio: 'pipe',
    });
  const commit = () => {
    git('add', '-A');
    git('commit', '-m', 'Save');
  };
  const write = (texts) => {
    for (const [name, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
  };
  const setValues = (values) => write(source({ old: 1, ...values }));
  const setTests = (file, tests) => write(testFile(file, tests, log));
  const filesRunBy = (cwd, ...args) => {
    writeFileSync(log, '');
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
    assert.equal(status, 0, stdout + stderr);
    return readFileSync(log).length;
  };

  write({ ...files, 'goalpost.config.json': JSON.stringify({ tests: { command: command() } }) });
  setValues({});
  for (let n = 0; n < oldFiles; n++) setTests(`f${n}`, {});
  git('init', '-b', 'main');
  commit();
  git('checkout', '-b', 'work');
  return { root, git, commit, setValues, setTests, filesRunBy };
}
