// Tasks in large projects. The suite sleeps and copies a report into place. Goalpost's own time is all but that sleep.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI } from './corpus.mjs';
import { timed } from './timing.mjs';

const SUITE_SECONDS = 1;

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
  constructor(folder, { files, tests, packages = Math.max(files / 10, 10) }) {
    this.root = join(folder, 'project');
    this.runLog = join(folder, 'runs');
    writeReports(folder, tests);
    for (let n = 0; n < files; n++)
      this.#write(`src/feature-${Math.floor(n / 100)}/module-${n}.js`, `export const value = ${n};\n`);
    for (let n = 0; n < packages * FILES_IN_A_PACKAGE; n++)
      this.#write(`node_modules/package-${n % packages}/${n}.js`, '// A module.\n'.repeat(200));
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

  /** As `decide`, with no copy kept. */
  decideFirst() {
    execFileSync(process.execPath, [CLI, 'clean']);
    return this.decide({ newTest: true });
  }

  /** What any tool would need to learn that nothing has changed. */
  timeStatusAndSync() {
    const sync = () => execFileSync('rsync', ['-a', 'node_modules', '../synced/'], { cwd: this.root });
    sync();
    return timed(() => {
      execFileSync('git', ['status'], { cwd: this.root });
      sync();
    });
  }

  timePlainCopy() {
    rmSync(join(this.root, '../copied'), { recursive: true, force: true });
    const names = readdirSync(this.root).filter((name) => name !== '.git');
    mkdirSync(join(this.root, '../copied'));
    return timed(() => execFileSync('cp', ['-a', ...names, '../copied'], { cwd: this.root }));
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
