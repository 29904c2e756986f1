// The kept copy is a cache, and one decision at a time runs in a repository.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { isRunning, ownProcess } from '../../server/src/base/host/processes';
import { Workspace } from '../../server/src/base/store/workspace';
import { run } from '../../server/src/engine/run';
import { CLI, Folder } from '../support/folder.mjs';
import { fixedWithNewTest, inTheCopy, ownTemporaryFolder, TASK } from '../support/task.mjs';

const cache = () => join(process.env.XDG_CACHE_HOME, 'goalpost/copies');
const inCache = (ending) =>
  readdirSync(cache(), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(cache(), name));
const copiedProjects = () =>
  inCache('about.json')
    .map((path) => JSON.parse(readFileSync(path)).top)
    .sort();
const DEPENDENCY = { '.gitignore': 'node_modules\nleft\n', 'node_modules/rate/index.js': 'whole' };

async function decided(...args) {
  const project = await fixedWithNewTest(...args);
  expect((await project.checks()).verdict).toBe('met');
  return project;
}

function changeRecord(project, change) {
  const path = inCache('about.json').find((each) => readFileSync(each, 'utf8').includes(project.root));
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path)), ...change }));
}

/** A command that stops in the copy for as long as a file is there. */
function gate() {
  const log = new Folder({ closed: '' });
  const waits = `while [ -f ${log.path('closed')} ]; do echo $$ >${log.path('pid')}; sleep 0.05; done`;
  return {
    log,
    command: inTheCopy(waits),
    reached: () => expect.poll(() => log.has('pid') && log.read('pid')).toMatch(/\d\n/),
  };
}

test('it is kept for the user alone, and only what differs is copied again', async () => {
  const project = await decided(DEPENDENCY);
  const written = () => statSync(inCache('rate/index.js')[0]).ctimeMs;
  const first = written();
  await project.checks();
  expect(written()).toBe(first);
  expect(statSync(cache()).mode & 0o777).toBe(0o700);

  project.write({ 'node_modules/rate/index.js': 'other' });
  await project.checks();
  expect(readFileSync(inCache('rate/index.js')[0], 'utf8')).toBe('other');
});

test('no run sees what another left, in this decision or an earlier one', async () => {
  const log = new Folder();
  const looks = `{ cat node_modules/rate/index.js left ../above; git tag; echo; } >>${log.path('seen')} 2>/dev/null`;
  const leaves = 'echo spoilt | tee node_modules/rate/index.js left ../above; git tag left';
  const project = await decided(DEPENDENCY, inTheCopy(`${looks}; ${leaves}`));
  await project.checks();
  expect(log.read('seen')).toBe('whole\n'.repeat(6));
});

test.each([
  ['is deleted', () => rmSync(cache(), { recursive: true })],
  ['has other text in a file', () => writeFileSync(inCache('/price.js')[0], 'throw 1')],
  ['loses its repository', () => rmSync(inCache('/.git')[0], { recursive: true })],
  ['has its stamps spoilt', () => writeFileSync(inCache('stamps')[0], Buffer.alloc(99, 255))],
  ['has its record spoilt', () => writeFileSync(inCache('about.json')[0], '{')],
  [
    'has a file for a folder',
    () => {
      const folder = dirname(inCache('stamps')[0]);
      rmSync(folder, { recursive: true });
      writeFileSync(folder, '');
    },
  ],
])('a cache that %s costs only time', async (_damage, damage) => {
  const project = await decided(DEPENDENCY);
  damage();
  expect((await project.checks()).verdict).toBe('met');
});

test('a copy that is deleted under the tests gives unknown, and no false fix', async () => {
  const deletes = `grep -q floor price.js && rm -r ${process.env.XDG_CACHE_HOME}/goalpost/copies/*/*`;
  const project = await fixedWithNewTest({}, inTheCopy(deletes));
  expect((await project.checks()).checks[0]).toMatchObject({
    status: 'unknown',
    note: expect.stringContaining('the copy was deleted'),
  });
});

test('a copy goes when it is old, its project has gone, or the cache is too large', async () => {
  const projects = [await decided(), await decided(), await decided(), await decided(), await decided()];
  const [old, gone, large, alsoLarge, current] = projects;
  changeRecord(old, { usedAt: Date.now() - 15 * 24 * 3600_000 });
  gone.remove('.git');
  for (const project of [large, alsoLarge]) changeRecord(project, { bytes: 6 * 2 ** 30 });
  await current.checks();
  expect(copiedProjects()).toEqual([alsoLarge.root, current.root].sort());
});

test('clean removes every copy but one that is in use', async () => {
  const idle = await decided();
  const { log, command, reached } = gate();
  const busy = await fixedWithNewTest({}, command);
  const deciding = busy.spawnGoalpost('checks');
  await reached();

  const cleaned = await idle.goalpost('clean', '--format', 'json');
  expect(cleaned.json()).toMatchObject({ removed: [idle.root], in_use: [busy.root] });
  log.remove('closed');
  expect((await deciding).code).toBe(0);
  await idle.goalpost('clean');
  expect(readdirSync(cache())).toEqual(['CACHEDIR.TAG']);
});

test('where the cache cannot be written, the copy is a temporary one', async () => {
  const project = await fixedWithNewTest();
  const temporary = ownTemporaryFolder();
  const env = { ...temporary.env, XDG_CACHE_HOME: new Folder({ file: '' }).path('file') };
  expect((await project.spawnGoalpost('checks', { env })).code).toBe(0);
  expect(temporary.left()).toEqual([]);
});

test('a cache inside the project is not used', async () => {
  const project = await fixedWithNewTest();
  expect((await project.checks({ env: { XDG_CACHE_HOME: project.path('cache') } })).verdict).toBe('met');
  expect(project.has('cache')).toBe(false);
});

test('a second decision waits for the first, and says so', async () => {
  const { log, command, reached } = gate();
  const project = await fixedWithNewTest(
    {},
    `mkdir ${log.path('port')} || exit 1; trap 'rmdir ${log.path('port')}' EXIT; ${command}`,
  );
  const first = project.spawnGoalpost('checks');
  await reached();
  const second = spawn(process.execPath, [CLI, 'checks'], { cwd: project.root });
  const [said] = await once(second.stderr, 'data');
  expect(String(said)).toContain("Waiting for another run of this repository's tests");

  log.remove('closed');
  expect([(await once(second, 'exit'))[0], (await first).code]).toEqual([0, 0]);
});

test('tests that decide their own repository do not wait for themselves', async () => {
  const log = new Folder();
  const project = await decided(
    {},
    `case $PWD in */fs/*) ;; *) node ${CLI} review --run >${log.path('said')} 2>&1;; esac; node --test`,
  );
  expect(log.read('said')).toContain('cannot run again within themselves');
  expect(project.has(TASK)).toBe(true);
});

test('tests that a killed decision left going are ended by the next', async () => {
  const { log, command, reached } = gate();
  const project = await fixedWithNewTest({}, command.replace('while', `[ -f ${log.path('pid')} ] || while`));
  const killed = spawn(process.execPath, [CLI, 'checks'], { cwd: project.root, stdio: 'ignore' });
  await reached();
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  await reached();
  const orphan = { ...ownProcess(), pid: Number(log.read('pid')) };
  expect(isRunning(orphan)).toBe(true);

  expect((await project.checks()).verdict).toBe('met');
  expect(isRunning(orphan)).toBe(false);
});

test('the first copy shows progress, and can be cancelled', async () => {
  const many = Array.from({ length: 6000 }, (_, n) => [`node_modules/many/${n}.js`, '']);
  const project = await fixedWithNewTest({ ...DEPENDENCY, ...Object.fromEntries(many) });
  const cancel = new AbortController();
  const onProgress = (label) => /^Copying the project, [1-9]/.test(label) && cancel.abort();
  const workspace = new Workspace({ cwd: project.root, trusted: true });
  await run(workspace, 'checks', { topic: project.path(TASK) }, { signal: cancel.signal, onProgress }).catch(
    () => {},
  );

  expect(cancel.signal.aborted).toBe(true);
  expect(inCache('.js').length).toBeLessThan(many.length);
  expect((await project.checks()).verdict).toBe('met');
});

const canMount = spawnSync('unshare', ['-rm', 'true']).status === 0;

test.runIf(canMount).each([
  ['dependencies', 'node_modules/rate/large'],
  ['a checkout', 'large'],
])('a disk that is filled by %s gives unknown, and the way on', async (_what, file) => {
  const project = await fixedWithNewTest({ ...DEPENDENCY, [file]: 'x'.repeat(4 * 2 ** 20) });
  const line =
    'mount -t tmpfs -o size=3m tmp "$XDG_CACHE_HOME" && "$0" "$1" checks; du -sk "$XDG_CACHE_HOME"';
  const { stdout } = spawnSync('unshare', ['-rm', 'sh', '-c', line, process.execPath, CLI], {
    cwd: project.root,
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/^UNKNOWN[^]*the disk is full\. Make room[^]*^\d{1,2}\s/m);
});
