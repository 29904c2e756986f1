// A result counts only while its fingerprint is the current one, wherever it is asked for.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { checking, finding, urn } from '../support/documents.mjs';
import { codesIn, GOAL, newWorkspace, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { FAILING, PASSING, Project } from '../support/project.mjs';
import { serve } from '../support/server.mjs';

const forgetResults = () => rmSync(NODE_HOST.stateFolder(), { recursive: true, force: true });
const strictAudit = async (project) => (await project.goalpost('audit', '--strict')).code;

test('a pass is met until the code changes, and again once it is put back', async () => {
  const project = await Project.proved();
  expect(await project.summary()).toMatchObject({ verdict: 'met', current: true, kind: 'command' });

  project.write({ 'test.sh': FAILING });
  project.commit();
  const outOfDate = { verdict: 'unknown', current: false, open_checks: ['sh_test_sh_1'] };
  expect(await project.summary()).toMatchObject(outOfDate);
  expect(await project.run('status')).toMatchObject(outOfDate);
  expect((await project.run('checks')).checks[0].note).toBe('exit 0, but the code changed since');
  expect((await project.done('log')).report[0]).toContain('met 1/1 on 2026-06-01 (out of date)');

  project.write({ 'test.sh': PASSING });
  expect(await project.verdict()).toBe('met');
});

test("a colleague's clone goes by the receipt, and only on the same code", async () => {
  const project = await Project.proved();
  const clone = Object.assign(new Project(), { goal: 'goal' });
  clone.git('clone', '-q', project.root, '.');
  expect(await clone.summary()).toMatchObject({ verdict: 'met', current: true });
  expect((await clone.run('checks')).verdict, 'a gate takes no receipt for a run').toBe('unknown');

  clone.write({ 'new.js': '' });
  expect(await clone.verdict()).toBe('unknown');
});

test('each branch has its own result', async () => {
  const project = await Project.create();
  await project.run('checks', { run: true });
  project.git('checkout', '-qb', 'broken');
  project.write({ 'test.sh': FAILING });
  project.commit();
  await project.run('checks', { run: true });
  expect(await project.verdict()).toBe('unmet');

  project.git('checkout', '-q', '-');
  expect(await project.verdict()).toBe('met');
});

describe('of two results on the same code, the newer counts', () => {
  const flaky = { '.gitignore': 'fails\n', 'test.sh': 'test ! -e fails\n' };
  const at = (project, day) => (project.options = { now: `2026-06-0${day}T00:00:00Z` });

  test('a run after a receipt', async () => {
    const project = await Project.proved(flaky);
    project.write({ fails: '' });
    await project.run('checks', { run: true });
    expect(await project.verdict()).toBe('unmet');
  });

  test('a receipt after a run', async () => {
    const project = await Project.create(flaky);
    at(project, 2);
    await project.run('checks', { run: true });

    const clone = Object.assign(new Project(), { goal: 'goal' });
    clone.git('clone', '-q', project.root, '.');
    clone.write({ fails: '' });
    at(clone, 3);
    await clone.run('prove', { run: true });
    clone.commit();
    project.git('pull', '-q', clone.root);
    expect(await project.verdict()).toBe('unmet');
  });
});

test('a receipt is never made from a stored result', async () => {
  const project = await Project.create();
  await project.run('checks', { run: true });
  expect((await project.run('prove')).verdict).toBe('unknown');
});

test('audit says whether the code is still the code, and names what differs', async () => {
  const project = await Project.create({ 'gone.js': '' });
  project.write({ 'uncommitted.js': '' });
  await project.run('prove', { run: true });
  project.commit();
  expect(await project.run('audit')).toMatchObject({
    current: true,
    code: expect.stringMatching(/^\w{64}$/),
  });
  expect(await strictAudit(project)).toBe(0);

  project.write({ 'test.sh': FAILING, 'new.js': '' });
  project.remove('gone.js');
  const { result, report, failed } = await project.done('audit');
  expect(result).toMatchObject({
    intact: true,
    current: false,
    changed_files: ['gone.js', 'new.js', 'test.sh'],
  });
  expect(report.join('\n')).toMatch(/^OUT OF DATE[^]*It was met 1\/1 then, but the code changed since/);
  expect(failed).toBe(false);
  expect(await strictAudit(project)).toBe(1);
});

test('a strict audit fails on a current receipt that is not met, and on one that may be out of date', async () => {
  expect(await strictAudit(await Project.proved({ 'test.sh': FAILING }))).toBe(1);

  const untracked = await Project.proved();
  untracked.remove('.git');
  expect(await strictAudit(untracked)).toBe(1);
});

test('a review gives each side the verdict of its own code', async () => {
  const project = await Project.proved();
  project.write({ 'test.sh': FAILING });
  expect((await project.run('review', { since: 'HEAD' })).topics).toMatchObject([
    { before: { verdict: 'met' }, after: { verdict: 'unknown' } },
  ]);
});

describe('a check that changes the code', () => {
  const writing = { 'test.sh': 'echo 1 > coverage.txt\n' };

  test('is unknown, and the files are named', async () => {
    const { result, warnings } = await (await Project.create(writing)).done('checks', { run: true });
    expect(result.checks[0]).toMatchObject({
      status: 'unknown',
      note: 'the code changed while it ran: coverage.txt',
    });
    expect(warnings).toEqual([
      expect.stringContaining('coverage.txt. If a check writes them, have git ignore them.'),
    ]);
  });

  test('gives no receipt until git ignores them', async () => {
    const project = await Project.create(writing);
    await expect(project.run('prove', { run: true })).rejects.toThrow(
      'changed while the checks ran: coverage.txt',
    );
    expect(project.receipts()).toEqual([]);

    project.write({ '.gitignore': 'coverage.txt\n' });
    expect((await project.run('prove', { run: true })).verdict).toBe('met');
  });

  test('puts the checks before it out of date', async () => {
    const project = await Project.create({}, { commands: ['sh test.sh', 'echo "exit 1" > test.sh'] });
    expect((await project.run('checks', { run: true })).checks[0]).toMatchObject({
      status: 'unknown',
      current: false,
    });
  });
});

test('code that changes between the last check and the lock leaves no receipt', async () => {
  const project = await Project.create();
  const move = (from, to) => {
    if (to.endsWith('.run-lock')) project.write({ 'test.sh': FAILING });
    NODE_HOST.move(from, to);
  };
  project.options = { host: { ...NODE_HOST, move } };
  await expect(project.run('prove', { run: true })).rejects.toThrow('changed while the checks ran: test.sh');
  expect(project.receipts()).toEqual([]);
});

test.each([
  ['on this code', PASSING, []],
  ['on earlier code', FAILING, ['sh_test_sh_1']],
])('a pass %s, and then the check is replaced', async (_, script, eased) => {
  const project = await Project.proved();
  project.write({ 'test.sh': script });
  project.edit('goal/goal.json', '"verify": "sh test.sh', '"verify": "true');
  expect((await codesIn(project)).includes('check/eased')).toBe(eased.length > 0);
  expect((await project.run('reshape', { rationale: 'Simpler.' })).eased).toEqual(eased);
});

describe('a research goal', () => {
  test('rests on its members, whatever happens to the code', async () => {
    const topic = new TestTopic({ [GOAL]: checking({ n: 'goalpost count prints >= 1' }) });
    topic.commit();
    await topic.run('prove');
    topic.write({ 'notes.md': '', 'reports/t/findings/outside.json': finding('outside', 'law') });
    expect((await topic.run('audit')).current).toBe(true);

    topic.write({ 'reports/t/findings/e.json': finding('e', 'cost') });
    expect(await topic.run('audit')).toMatchObject({ current: false, added: [urn('e')] });
    expect(await topic.run('status')).toMatchObject({
      kind: 'research',
      statement: 'Decide whether to move.',
      current: false,
    });
  });

  test.each([
    ['a member', (topic) => topic.edit('reports/t/findings/a.json', 'Title', 'Name')],
    ['an exclusion', (topic) => topic.run('exclude', { findings: ['a'] })],
    ['the code', (topic) => topic.write({ 'test.sh': FAILING })],
  ])("has its command's result put out of date by %s", async (_, change) => {
    const topic = new TestTopic({ [GOAL]: checking({ c: 'sh test.sh exits 0' }), 'test.sh': PASSING });
    topic.commit();
    await topic.run('prove', { run: true });
    expect((await topic.run('status')).verdict).toBe('met');

    await change(topic);
    expect((await topic.run('status')).verdict).toBe('unknown');
  });
});

describe("a command's output", () => {
  const printing = { 'test.sh': 'echo "token $TOKEN"\n' };
  const prove = (project) => project.goalpost('prove', '--run', { env: { TOKEN: 'made-up-secret' } });

  test("is in the user's folder alone, where only the user can read it", async () => {
    const project = await Project.create(printing);
    await prove(project);
    expect(JSON.stringify(project.contents())).not.toContain('made-up-secret');
    expect((await project.run('audit')).checks[0].output).toBe('token made-up-secret\n');

    const state = NODE_HOST.stateFolder();
    const results = readdirSync(state, { recursive: true }).filter((name) => /results\/.*json$/.test(name));
    expect(results.map((name) => statSync(join(state, name)).mode & 0o777)).toEqual([0o600]);

    forgetResults();
    expect((await project.run('audit')).checks[0].output).toBe('');
  });

  test('that cannot be kept is a warning, and the verdict stands', async () => {
    const project = await Project.create(printing);
    const env = { XDG_DATA_HOME: join(new Folder({ file: '' }).root, 'file') };
    expect(await project.goalpost('checks', '--run', { env })).toMatchObject({
      code: 0,
      err: expect.stringMatching(/Results cannot be kept in .*: a file stands where a folder should be/),
    });
  });
});

test('no git runs for a goal that has never been run, beyond asking what was committed', async () => {
  const project = await Project.create();
  const asked = [];
  const git = (folder, args, input) => (asked.push(...args), NODE_HOST.git(folder, args, input));
  await codesIn(project, '.', newWorkspace({ host: { ...NODE_HOST, git } }));
  project.options = { host: { ...NODE_HOST, git } };
  await project.summary();
  expect(asked).toContain('log');
  expect(asked).not.toContain('status');
});

test('an editor shows what the command found, stops saying met when the code changes, and forgets nothing', async () => {
  const project = await Project.create();
  const goal = project.path('goal/goal.json');
  const client = await serve(project, ['goal/goal.json']);
  await expect.poll(() => client.lenses(goal)).toContain('? not run');

  await project.goalpost('checks', '--run');
  await expect.poll(() => client.lenses(goal)).toContain('✓ exit 0');
  expect(await client.hover(goal, '"sh_test_sh_1"')).toContain('Runs in');

  project.write({ 'test.sh': FAILING });
  await expect.poll(() => client.lenses(goal)).toContain('? exit 0, but the code changed since');

  project.write({ 'test.sh': PASSING });
  const reloaded = await serve(project, ['goal/goal.json']);
  await expect.poll(() => reloaded.lenses(goal)).toContain('✓ met 1/1');
});
