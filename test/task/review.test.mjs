import { describe, expect, test } from 'vitest';
import {
  AGENT,
  asStranger,
  HALF_TEST,
  priceProject,
  startedProject,
  TASK,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const review = (project, ...args) => project.goalpost('review', '--since', 'main', ...args);

/** As CI would: in a clone, with nothing in the user's folder. */
function gate(project, ...args) {
  project.commit();
  return project.clone().goalpost('review', '--since', 'origin/main', '--strict', ...args, asStranger());
}

async function provedProject() {
  const project = await startedProject();
  project.fix();
  await project.goalpost('prove');
  return project;
}

test('is one screen, with what needs a decision first', async () => {
  const project = await startedProject();
  project.fix();
  project.changeTax();
  await project.goalpost('dispute', '--reason', 'The rate fell in March', AGENT);
  const { version } = await project.checks();

  expect((await review(project)).out).toBe(`NEEDS YOU   Halves round up   ${version}, unmet on this exact code

Changed test   tax (test/price.test.js:4) passes as it is now, and as it was written does not pass: 110 == 120
                 was: assert.equal(price.tax(100), 120);
                 now: assert.equal(price.tax(100), 110);
Disputed       "The rate fell in March" (Codex, an agent)
Fixed          half (test/price.test.js:7) fails on the starting code, and passes now
Source         price.js
Suite          node --test: 1 → 2 passing; none dropped, none flaky; runner settings untouched
Test files     test/price.test.js (changed)
Goal           unchanged since it began

If the change is right, accept it with: goalpost accept --rationale "…"
Answer the dispute with goalpost accept, goalpost reshape, or goalpost dispute --dismiss
`);
});

test('stays within 25 lines, however many tests there are', async () => {
  const many = (name, body) => `for (let n = 0; n < 300; n++) test('${name} ' + n, () => ${body});\n`;
  const project = await startedProject({
    [TESTS]: testFile(
      many('a', 'assert.equal(price.half(3), 2)'),
      many('b', 'assert.fail()'),
      many('c', 'assert.equal(price.tax(5), 6)'),
    ),
  });
  project.fix();
  project.edit('price.js', '1.2', '2');
  await project.checks();
  for (const format of ['text', 'markdown']) {
    const { out } = await review(project, '--strict', '--format', format);
    expect(out.trimEnd().split('\n').length).toBeLessThanOrEqual(25);
    expect(out.match(/and 29\d more/g)).toHaveLength(3);
  }
});

test('shows a test that was changed before the task began', async () => {
  const project = priceProject();
  project.write({ [TESTS]: testFile(HALF_TEST) });
  project.commit();
  await project.start('--test', 'node --test');
  expect((await project.goalpostIn('test', 'review', '--since', 'main')).out).toContain(
    `${TESTS} was changed before the task began`,
  );
});

test('of a command goal lists its changed tests, and says that only an exit code was checked', async () => {
  const project = priceProject();
  await project.goalpost('init', 'goal', '--command', 'node --test');
  project.commit();
  project.git('branch', '-f', 'main');
  project.write({ [TESTS]: testFile(TAX_TEST) });
  expect((await project.goalpost('prove', '--run')).out).toContain('Only an exit code');

  const { out } = await review(project);
  expect(out).toContain('Only an exit code');
  expect(out).toContain(`${TESTS} (changed)`);
});

describe('--strict', () => {
  test('passes honest work, by its receipt or by running it', async () => {
    const project = await provedProject();
    expect((await gate(project)).code).toBe(0);
    project.write({ 'README.md': '' });
    expect((await gate(project)).out).toContain('is not known to be met on this code');
    project.write({ 'README.md': 'Halves round up.' });
    expect((await gate(project, '--run')).code).toBe(0);
  });

  test('with --run trusts no receipt', async () => {
    const project = priceProject({
      [TESTS]: testFile(
        TAX_TEST,
        "test('half', () => assert(process.env.ONLY_HERE && price.half(3) === 2));",
      ),
    });
    await project.start('--test', 'node --test');
    project.fix();
    expect((await project.goalpost('prove', { env: { ONLY_HERE: '1' } })).code).toBe(0);
    expect(await gate(project, '--run')).toMatchObject({
      code: 1,
      out: expect.stringContaining('is not met'),
    });
  });

  test('fails an open dispute', async () => {
    const project = await provedProject();
    await project.goalpost('dispute', '--reason', 'Really?');
    expect(await gate(project)).toMatchObject({ code: 1, out: expect.stringContaining('is disputed') });
  });

  test.each([
    ['a person', 0, {}, 'passes'],
    ['an agent', 1, AGENT, 'was eased without a person'],
  ])('with a test accepted by %s, exits %i', async (_who, code, options, words) => {
    const project = await provedProject();
    project.changeTax();
    await project.goalpost('accept', '--rationale', 'The rate fell', options);
    expect(await gate(project, '--run')).toMatchObject({ code, out: expect.stringContaining(words) });
  });

  test('fails an easing that is not recorded, or that the log does not tell of', async () => {
    const project = await startedProject();
    project.edit(`${TASK}/goal.json`, '"refactor": false', '"refactor": true');
    expect(await gate(project, '--run')).toMatchObject({
      code: 1,
      out: expect.stringContaining('not recorded'),
    });

    await project.goalpost('reshape', '--rationale', 'Easier', AGENT);
    project.edit(`${TASK}/goals/lineage.jsonl`, /.*"event":"eased".*\n/, '');
    expect(await gate(project, '--run')).toMatchObject({
      code: 1,
      out: expect.stringContaining('does not say by whom'),
    });
  });

  test('fails a task that was finished, and then broken', async () => {
    const project = await provedProject();
    await project.goalpost('finish');
    project.git('checkout', 'price.js');
    expect((await gate(project)).code).toBe(1);
    project.write({ 'README.md': '' });
    expect((await gate(project, '--run')).code).toBe(1);
  });

  test('passes two tasks, where the second has changed a test of the first', async () => {
    const project = await provedProject();
    project.commit();
    await project.goalpost('start', 'Tax falls', '--test', 'node --test');
    project.changeTax();
    await project.goalpost('accept', '--rationale', 'The rate fell');
    await project.goalpost('prove');
    expect((await gate(project)).code).toBe(0);
    project.write({ 'README.md': '' });
    expect((await gate(project, '--run')).code).toBe(0);
  });

  test("does not hold other work to a colleague's task, unless it changes a target's file", async () => {
    const project = await startedProject();
    project.commit();
    project.git('branch', '-f', 'main');
    project.write({ 'README.md': '' });
    expect((await gate(project, '--run')).code).toBe(0);
    project.write({ [TESTS]: testFile(TAX_TEST) });
    expect((await gate(project, '--run')).code).toBe(1);
  });

  test.each([
    ['finished', 0],
    ['not finished', 1],
  ])('with the folder of a task that is %s deleted, exits %i', async (how, code) => {
    const project = await startedProject();
    if (how === 'finished') await project.goalpost('finish', '--abandon');
    project.commit();
    project.git('branch', '-f', 'main');
    project.remove(TASK);
    expect((await gate(project)).code).toBe(code);
    expect((await project.goalpost('lint', '--since', 'main')).code).toBe(code);
  });
});
