// Each of these gives a cause and a way on, is never met, and loses nothing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { Mirror } from '../../server/src/base/host/mirror';
import { CLI, Folder } from '../support/folder.mjs';
import {
  asStranger,
  HALF_TEST,
  ownTemporaryFolder,
  PRICE,
  priceProject,
  startedProject,
  TASK,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

describe('start refuses, and writes nothing', () => {
  const NODE = ['--test', 'node --test'];
  const report = (line) => ['--test', line, '--report', 'out.xml'];
  const CASES = {
    'a suite that does not load': [{ 'price.js': '(' }, NODE, 'the suite does not load'],
    'a suite with no test': [{ [TESTS]: undefined }, NODE, 'no test ran'],
    'a suite that exits early': [{ 'price.js': 'process.exit(0)' }, NODE, 'exited early'],
    'a suite that hangs': [{}, ['--test', 'sleep 60', '--timeout', '0.2'], 'raise --timeout'],
    'a program that is not there': [{}, ['--test', 'no-such-runner'], 'no-such-runner'],
    'no test command': [{ 'package.json': {}, [TESTS]: undefined }, [], '--test'],
    'tests that write into the code': [{}, ['--test', 'date > log.txt; node --test'], 'log.txt'],
    'a refactoring with no passing test': [
      { [TESTS]: testFile(HALF_TEST) },
      [...NODE, '--refactor'],
      'no test passes',
    ],
    'a report that is cut off': [{}, report('echo "<testsuite><testcase" > out.xml'), 'cut off'],
    'a report that is old': [
      { 'out.xml': '<testsuite><testcase name="a"/></testsuite>' },
      report('true'),
      'older than the run',
    ],
    'a report that is huge': [
      {},
      report(`node -e "fs.writeFileSync('out.xml',''); fs.truncateSync('out.xml',3e8)"`),
      'larger than 256 MiB',
    ],
    'a report outside the project': [
      {},
      ['--test', 'true', '--report', '../out.xml'],
      'inside the repository',
    ],
  };

  test.each(Object.entries(CASES))('for %s', async (_what, [files, args, cause]) => {
    const project = priceProject(
      Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined)),
    );
    if (TESTS in files && files[TESTS] === undefined) project.remove(TESTS);
    const { code, err } = await project.goalpost('start', 'x', ...args);
    expect(err).toContain(cause);
    expect(code).toBe(1);
    expect(project.has('.goalpost')).toBe(false);
  });

  test('with no git, or no commit', async () => {
    const folder = new Folder({ 'price.js': PRICE });
    expect((await folder.goalpost('start', 'x', ...NODE)).err).toContain('git init');
    folder.git('init', '-q');
    expect((await folder.goalpost('start', 'x', ...NODE)).err).toContain('Commit the project');
  });

  test('with more uncommitted than a task can pin', async () => {
    const project = priceProject();
    project.write({ 'large.bin': Buffer.alloc(5 * 2 ** 20) });
    expect((await project.goalpost('start', 'x', ...NODE)).err).toMatch(
      /at most 500 files and 4 MiB.*large\.bin/,
    );
  });

  test('and a dry run runs nothing', async () => {
    const project = priceProject();
    const { out } = await project.goalpost('start', 'x', '--test', 'touch ran', '--dry-run');
    expect(out).toContain('It would run touch ran');
    expect(project.git('status', '--porcelain')).toBe('');
  });
});

describe('the tests are unknown', () => {
  const unknownFor = (cause) => ({ verdict: 'unknown', checks: [{ note: expect.stringContaining(cause) }] });

  test('where the starting commit was amended away and there is no target, until one is named', async () => {
    const project = priceProject();
    project.git('branch', '-m', 'main', 'trunk');
    project.git('commit', '--allow-empty', '-qm', 'Begin');
    await project.start('--test', 'node --test');
    project.fix();
    project.git('commit', '--amend', '-qam', 'Fix');
    expect(await project.checks()).toMatchObject(unknownFor('no target branch was found'));

    project.write({ 'goalpost.config.json': { target: 'trunk' } });
    expect((await project.checks()).verdict).toBe('met');
  });

  test('in a shallow clone', async () => {
    const project = await startedProject();
    project.fix();
    project.commit();
    const ran = await project
      .clone('--depth', '1')
      .goalpost('checks', '--run', '--format', 'json', asStranger());
    expect(ran.json()).toMatchObject(unknownFor('git fetch --unshallow'));
  });

  test('where what was pinned is damaged', async () => {
    const project = priceProject({ [TESTS]: testFile(TAX_TEST) });
    project.write({ [TESTS]: testFile(TAX_TEST, HALF_TEST) });
    await project.start('--test', 'node --test');
    const [pinned] = Folder.namesIn(project.path(`${TASK}/pinned`));
    for (const file of [TESTS, `${TASK}/pinned/${pinned}`]) project.edit(file, 'half(3), 2', 'half(3), 1');
    expect(await project.checks()).toMatchObject(unknownFor('missing or damaged'));
  });

  test("where a stranger's task pins what is no file of the project", async () => {
    const project = await startedProject();
    const entry = `100644 ${project.git('rev-parse', 'HEAD:price.js').trim()}`;
    project.edit(
      `${TASK}/goal.json`,
      '"uncommitted": {}',
      `"uncommitted": { "test/.git/config": "${entry}" }`,
    );
    project.fix();
    project.edit(TESTS, /$/, '// A comment.');
    expect(await project.checks()).toMatchObject(unknownFor('no file of the project'));
  });

  test('where the disk is full', async () => {
    const project = await startedProject();
    project.fix();
    project.edit(TESTS, /$/, '// A comment.');
    const full = Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    const mirror = vi.spyOn(Mirror.prototype, 'show').mockImplementation(() => {
      throw full;
    });
    const temporary = ownTemporaryFolder();
    const decided = await project.checks(temporary).finally(() => mirror.mockRestore());
    expect(decided).toMatchObject(unknownFor('TMPDIR'));
    await expect.poll(temporary.left, { timeout: 60_000 }).toEqual([]);
  });

  test('where someone edits the code while they run', async () => {
    const project = priceProject();
    await project.start('--test', 'node --test && echo >> price.js');
    project.fix();
    expect(await project.checks()).toMatchObject(unknownFor('the code changed while it ran'));
  });
});

test('Ctrl+C during a run in the copy leaves no process and no copy', async () => {
  const outside = new Folder();
  const project = priceProject();
  await project.start(
    '--test',
    `node --test; [ ! -f hang ] || [ -f test/new.js ] || { echo $$ > ${outside.path('pid')}; exec sleep 60; }`,
  );
  project.fix();
  project.write({ hang: '', 'test/new.js': '' });
  const temporary = ownTemporaryFolder();

  const child = spawn(process.execPath, [CLI, 'prove'], {
    cwd: project.root,
    env: { ...process.env, ...temporary.env },
  });
  await expect.poll(() => outside.has('pid') && outside.read('pid'), { timeout: 60_000 }).toMatch(/\d\n/);
  expect(temporary.left()).not.toEqual([]);
  child.kill('SIGINT');
  await once(child, 'close');

  expect(temporary.left()).toEqual([]);
  await expect
    .poll(() =>
      Promise.resolve()
        .then(() => process.kill(Number(outside.read('pid')), 0))
        .catch(({ code }) => code),
    )
    .toBe('ESRCH');
  expect(project.has(`${TASK}/proofs`)).toBe(false);
});

test("a test's name stays text, and what it prints stays out of the receipt", async () => {
  const name = '\u001b[2J[x](https://example.org) <b>名前';
  const project = await startedProject({
    [TESTS]: testFile(TAX_TEST, `test(${JSON.stringify(name)}, () => assert.fail('token-' + 123));`),
  });
  const proved = await project.goalpost('prove');
  expect(proved.out).toContain('名前');
  expect(proved.out).toContain('token-123');
  expect(proved.out).not.toContain('\u001b');
  expect(JSON.stringify(project.contents())).not.toContain('token-123');

  const { out } = await project.goalpost('review', '--since', 'main', '--format', 'markdown');
  expect(out).toContain(String.raw`\[x\]\(https:\//example.org\) \<b\>`);
});
