// Tasks in large projects. The suite sleeps and copies a report into place. Goalpost's own time is all but that sleep.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI } from './corpus.mjs';

const SUITE_SECONDS = 1;
const PACKAGES = 1000;
const FILES_IN_A_PACKAGE = 20;
const REPORT_MEMORY = join(import.meta.dirname, 'report-memory.cjs');

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function reportOf(tests, last) {
  const cases = Array.from(
    { length: tests },
    (_, n) =>
      `<testcase file="test/group-${n >> 7}.test.js" name="a test with a name of the usual length, number ${n}"/>`,
  );
  return `<testsuite>\n${cases.join('\n')}\n${last}</testsuite>\n`;
}

/** A report for each mix of old and new code and tests. Only the new test on the old code fails. */
function writeReports(folder, tests) {
  const newTest = (inside) => `<testcase file="test/state" name="new">${inside}</testcase>`;
  const lastOf = { 'old-old': '', 'new-old': '', 'new-new': newTest(''), 'old-new': newTest('<failure/>') };
  for (const [mix, last] of Object.entries(lastOf)) write(join(folder, `${mix}.xml`), reportOf(tests, last));
}

export class TaskProject {
  constructor(folder, { files, tests, packages = PACKAGES }) {
    this.root = join(folder, 'project');
    this.runLog = join(folder, 'runs');
    writeReports(folder, tests);
    for (let n = 0; n < files; n++)
      this.#write(`src/feature-${Math.floor(n / 100)}/module-${n}.js`, `export const value = ${n};\n`);
    for (let n = 0; n < packages * FILES_IN_A_PACKAGE; n++)
      this.#write(`node_modules/package-${n % packages}/${n}.js`, '');
    this.#write('.gitignore', 'node_modules\nout.xml\n');
    this.#write('src/state', 'old');
    this.#write('test/state', 'old');
    this.#write(
      'test/run.sh',
      `echo >> ${this.runLog}; sleep ${SUITE_SECONDS}; mix=$(cat src/state)-$(cat test/state); cp ${folder}/$mix.xml out.xml; [ $mix != old-new ]`,
    );

    const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.org', '-c', 'gc.auto=0'];
    for (const args of [
      ['init', '-q'],
      ['add', '-A'],
      ['commit', '-qm', 'Save'],
    ])
      execFileSync('git', [...identity, ...args], { cwd: this.root });
    this.started = this.#run('start', 'It is new', '--test', 'sh test/run.sh', '--report', 'out.xml');
    assert.equal(this.started.result.tests.total, tests);
  }

  #write(name, text) {
    write(join(this.root, name), text);
  }

  #run(...args) {
    writeFileSync(this.runLog, '');
    const began = performance.now();
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['--require', REPORT_MEMORY, CLI, ...args, '--format', 'json'],
      {
        cwd: this.root,
        env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
        encoding: 'utf8',
      },
    );
    const runs = readFileSync(this.runLog).length;
    const time = performance.now() - began - runs * SUITE_SECONDS * 1000;
    return { time, result: JSON.parse(stdout), memory: Number(stderr) / 1024, runs };
  }

  /** With a new test, the task is met, and a copy is needed to show it. */
  decide({ newTest }) {
    rmSync(join(this.root, '.goalpost/it-is-new/proofs'), { recursive: true, force: true });
    this.#write('src/state', 'new');
    this.#write('test/state', newTest ? 'new' : 'old');
    const decided = this.#run('prove');
    assert.equal(decided.result.verdict, newTest ? 'met' : 'unmet');
    return decided;
  }

  /** `status` gathers what the task's page shows, and starts Node besides. */
  show() {
    const shown = this.#run('status');
    assert.equal(shown.result.verdict, 'met');
    return shown.time;
  }

  storedKB() {
    const entries = readdirSync(join(this.root, '.goalpost'), { recursive: true, withFileTypes: true });
    const sizes = entries
      .filter((entry) => entry.isFile())
      .map((entry) => statSync(join(entry.parentPath, entry.name)).size);
    return sizes.reduce((sum, size) => sum + size, 0) / 1000;
  }
}
