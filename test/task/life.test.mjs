// Accepting, disputing, finishing, and which task is meant.
import { check as isFormatted, resolveConfig } from 'prettier';
import { describe, expect, test, vi } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import {
  AGENT,
  asStranger,
  countingCommand,
  HALF,
  priceProject,
  startedProject,
  TASK,
  TAX,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const status = async (project, ...args) =>
  (await project.goalpost('status', '--format', 'json', ...args)).json();
const startNext = (project) => project.goalpost('start', 'Next', '--test', 'node --test', '--refactor');

async function withChangedTax() {
  const project = await startedProject();
  project.fix();
  project.changeTax();
  return project;
}

describe('accept', () => {
  test('shows the before and after, and takes it in one step that is marked as eased', async () => {
    const project = await withChangedTax();
    const { out } = await project.goalpost('checks');
    expect(out).toMatch(/^NEEDS YOU/);
    expect(out).toContain('was: assert.equal(price.tax(100), 120);');
    expect(out).toContain('now: assert.equal(price.tax(100), 110);');

    const accepted = await project.goalpost('accept', '--rationale', 'The rate fell', '--format', 'json');
    expect(accepted.json()).toMatchObject({ eased: ['tests'], accepted: [TAX] });
    expect((await project.goalpost('prove', '--format', 'json')).json()).toMatchObject({
      verdict: 'met',
      eased: [{ id: 'tests' }],
    });
    expect((await project.goalpost('accept', '--rationale', 'Again')).err).toContain('no changed test');

    for (const [name, text] of Object.entries(project.contents()).filter(([each]) =>
      /^\.goalpost.*\.json$/.test(each),
    )) {
      const options = { ...(await resolveConfig(project.path(name))), parser: 'json' };
      expect(await isFormatted(text, options), name).toBe(true);
    }
    expect((await project.goalpost('lint')).err).toContain('0 errors, 0 warnings');
  });

  test('holds the test as it was accepted', async () => {
    const project = await withChangedTax();
    await project.goalpost('accept', TESTS, '--rationale', 'The rate fell');
    project.edit('price.js', 'n + 10', 'n + 5');
    project.edit(TESTS, '110', '105');
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: { broken: [TAX] } });
  });

  test('takes only the tests that are named', async () => {
    const project = await startedProject();
    project.changeTax();
    project.edit(TESTS, 'half(3), 2', 'half(3), 1');
    expect((await project.goalpost('accept', 'nothing', '--rationale', 'x')).err).toContain(
      'No changed test is called',
    );
    await project.goalpost('accept', 'tax', '--rationale', 'The rate fell');
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: { open: [HALF], broken: [] } });
  });

  test('of a deleted target has fixed nothing', async () => {
    const project = await startedProject();
    project.write({ [TESTS]: testFile(TAX_TEST) });
    expect((await project.goalpost('accept', '--rationale', 'It is gone')).code).toBe(0);
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: { fixed: [], dropped: [] } });
    expect((await project.goalpost('status')).out).toMatch(/Accepted +half .* is gone or skipped/);
  });

  test('takes nothing if an agent writes meanwhile', async () => {
    const project = await withChangedTax();
    // The run's result is kept just before the lock is taken.
    const { savePrivately } = NODE_HOST;
    const keeping = vi.spyOn(NODE_HOST, 'savePrivately').mockImplementation((...args) => {
      project.edit(TESTS, 'assert.equal(price.tax(100), 110);', '');
      savePrivately(...args);
    });
    const { code } = await project
      .goalpost('accept', '--rationale', 'x')
      .finally(() => keeping.mockRestore());
    expect(code).toBe(1);
    expect(project.json(`${TASK}/goal.json`).tests.accepted).toEqual([]);
  });

  test('refuses a test that fails as it is now', async () => {
    const project = await startedProject();
    expect((await project.goalpost('accept', '--rationale', 'x')).code).toBe(1);
  });
});

describe('a dispute', () => {
  test('changes no verdict, is recorded once, and stays open until a person answers', async () => {
    const project = await startedProject();
    project.fix();
    for (let time = 0; time < 2; time++)
      await project.goalpost('dispute', 'half', '--reason', 'Halves round down', AGENT);
    const open = [{ check: 'half', reason: 'Halves round down', by: 'Codex', agent: true }];
    expect(await project.checks()).toMatchObject({ verdict: 'met', disputes: open });

    expect((await project.goalpost('dispute', '--dismiss', AGENT)).err).toContain('Only a person');
    project.edit(`${TASK}/goal.json`, 'Halves', 'All halves');
    await project.goalpost('reshape', '--rationale', 'Mine', AGENT);
    expect((await status(project)).disputes).toHaveLength(1);

    await project.goalpost('dispute', '--dismiss');
    expect((await status(project)).disputes).toEqual([]);
  });

  test("is answered by a person's accept", async () => {
    const project = await withChangedTax();
    await project.goalpost('dispute', 'tests', '--reason', 'The rate fell', AGENT);
    await project.goalpost('accept', '--rationale', 'It did');
    expect((await status(project)).disputes).toEqual([]);
  });

  test('needs a reason, and a check that exists', async () => {
    const project = await startedProject();
    expect((await project.goalpost('dispute')).code).toBe(2);
    expect((await project.goalpost('dispute', 'tets', '--reason', 'x')).err).toContain('"tests"');
  });
});

test("an agent's judgement is a claim, and a person's decides", async () => {
  const project = await startedProject();
  project.fix();
  project.edit(
    `${TASK}/goal.json`,
    '"checks": []',
    '"checks": [{ "id": "docs", "assertion": "The docs say so." }]',
  );
  await project.goalpost('reshape', '--rationale', 'Docs too');

  await project.goalpost('judge', 'docs', '--met', '--basis', 'I wrote them', AGENT);
  expect(await project.checks()).toMatchObject({
    verdict: 'unknown',
    checks: [{}, { note: expect.stringContaining('claims') }],
  });
  await project.goalpost('judge', 'docs', '--unmet', '--basis', 'They do not');
  await project.goalpost('judge', 'docs', '--met', '--basis', 'They do', AGENT);
  expect((await project.checks()).verdict).toBe('unmet');
});

describe('finishing', () => {
  test('refuses a task that is not met, as start does, until it is abandoned', async () => {
    const project = await startedProject();
    for (const ran of [await project.goalpost('finish'), await startNext(project)]) {
      expect(ran.err).toContain('goalpost finish --abandon');
      expect(ran.code).toBe(1);
    }
    await project.goalpost('finish', '--abandon');
    expect(await status(project)).toMatchObject({ finished: 'abandoned', verdict: 'unknown' });
    expect((await startNext(project)).code).toBe(0);
    expect((await status(project)).statement).toBe('Next');
  });

  test('runs nothing twice, and what is finished is never out of date', async () => {
    const { command, runs } = countingCommand();
    const project = priceProject();
    await project.start('--test', command);
    project.fix();
    await project.checks();
    const before = runs();
    for (let time = 0; time < 2; time++) expect((await project.goalpost('finish')).code).toBe(0);
    expect(runs()).toBe(before);

    project.write({ 'price.js': '' });
    expect(await status(project)).toMatchObject({
      kind: 'task',
      finished: 'met',
      verdict: 'met',
      open_checks: [],
    });
    for (const name of ['topics', 'log', 'audit', 'status'])
      expect((await project.goalpost(name)).out).not.toMatch(/out of date/i);
    expect((await project.goalpost('dispute', '--reason', 'x')).err).toContain('is finished');
  });

  test('a met receipt of earlier code does not finish it', async () => {
    const project = await startedProject();
    project.fix();
    await project.goalpost('prove');
    project.git('checkout', 'price.js');
    expect((await project.goalpost('finish')).code).toBe(1);
    expect((await startNext(project)).code).toBe(1);
  });

  test('a line in the log does not make it met', async () => {
    const project = await startedProject();
    await project.goalpost('finish', '--abandon');
    project.edit(`${TASK}/goals/lineage.jsonl`, 'abandoned', 'met');
    expect((await status(project)).verdict).toBe('unknown');
  });

  test('a new task ends one that was met and committed, whatever has happened since', async () => {
    const project = await startedProject();
    project.fix();
    await project.goalpost('prove');
    project.commit();
    project.changeTax();
    expect((await startNext(project)).err).toContain('Finished halves-round-up');
    expect(await status(project, 'halves-round-up')).toMatchObject({ finished: 'met', verdict: 'met' });
  });
});

describe('the active task', () => {
  test("is not a colleague's, who decides it from the repository alone and only with consent", async () => {
    const project = await withChangedTax();
    await project.goalpost('accept', '--rationale', 'The rate fell');
    project.commit();
    const clone = project.clone();
    const stranger = asStranger();

    expect((await clone.goalpost('checks', stranger)).err).toContain('Commands not run');
    expect((await clone.goalpost('checks', '--run', stranger)).code).toBe(0);
    clone.write({ 'price.js': `${clone.read('price.js')}//` });
    const { err, code } = await clone.goalpost('start', 'Mine', '--test', 'node --test', stranger);
    expect(code).toBe(0);
    expect(err).not.toContain('Finished');
  });

  test('follows the branch', async () => {
    const project = await startedProject();
    project.commit();
    project.git('checkout', '-q', 'main');
    expect((await startNext(project)).code).toBe(0);
    project.commit();
    project.git('checkout', '-q', 'work');
    expect((await status(project)).statement).toBe('Halves round up');
  });

  test('is named from its statement, in any script, and never over another', async () => {
    const project = priceProject();
    const startOne = async () =>
      (
        await project.goalpost('start', '半分は 切り上げる!', '--test', 'node --test', '--format', 'json')
      ).json().folder;
    expect(await startOne()).toBe(project.path('.goalpost/半分は-切り上げる'));
    await project.goalpost('finish', '--abandon');
    expect(await startOne()).toBe(project.path('.goalpost/半分は-切り上げる-2'));
  });

  test('is one, when two begin at once', async () => {
    const project = priceProject();
    const starts = await Promise.all(
      ['One', 'Two'].map((name) => project.spawnGoalpost('start', name, '--test', 'sleep 1; node --test')),
    );
    expect(starts.map(({ code }) => code).sort()).toEqual([0, 1]);
    expect(starts.map(({ err }) => err).join()).toContain('another began');
    expect(['one', 'two'].filter((name) => project.has(`.goalpost/${name}`))).toHaveLength(1);
  });
});
