// How much of a suite runs, for each runner, where a fix comes with a new test in one of 40 files.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { COUNTED_SUITES } from '../../test/support/counted-suites.mjs';
import { CLI } from '../corpus.mjs';
import { printRow } from '../table.mjs';

const FILES = 40;
const MOST_RUNS = [1, 1.25, 2.25];

function countRuns(folder, { command, files, source, testFile }) {
  const root = join(folder, 'project');
  const log = join(folder, 'log');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.org', ...args], {
      cwd: root,
      stdio: 'pipe',
    });
  const write = (texts) => {
    for (const [name, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
  };
  const runsOf = (cwd, ...args) => {
    writeFileSync(log, '');
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
    assert.equal(status, 0, stdout + stderr);
    return readFileSync(log).length / FILES;
  };

  write({
    ...files,
    ...source({ old: 1 }),
    'goalpost.config.json': JSON.stringify({ tests: { command: command() } }),
  });
  for (let n = 0; n < FILES; n++) write(testFile(`f${n}`, {}, log));
  for (const args of [
    ['init', '-b', 'main'],
    ['add', '-A'],
    ['commit', '-m', 'Save'],
    ['checkout', '-b', 'work'],
  ])
    git(...args);
  const toStart = runsOf(root, 'start', 'It is new');
  write({ ...source({ old: 1, added: 1 }), ...testFile('f0', { added: 1 }, log) });
  const toDecide = runsOf(root, 'prove');
  for (const args of [
    ['add', '-A'],
    ['commit', '-m', 'Save'],
    ['clone', '.', '../clone'],
  ])
    git(...args);
  return [
    toStart,
    toDecide,
    runsOf(join(folder, 'clone'), 'review', '--since', 'origin/main', '--strict', '--run'),
  ];
}

export function measure(folder) {
  for (const [at, [name, suite]] of Object.entries(COUNTED_SUITES).entries()) {
    const runs = countRuns(join(folder, `runs-${at}`), suite);
    printRow(`Runs of a suite in ${name}: to start; to decide; at the gate`, {
      ours: runs.join('; '),
      target: MOST_RUNS.join('; '),
      isMet: runs.every((count, step) => count <= MOST_RUNS[step]),
    });
  }
}
