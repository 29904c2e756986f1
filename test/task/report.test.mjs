// A task's one report, which the command line, a pull request and the page all draw.
import { expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import { newWorkspace } from '../support/engine.mjs';
import { AGENT, HALF_TEST, startedProject, TASK, TAX_TEST, testFile, TESTS } from '../support/task.mjs';

async function groupsOnPage(project) {
  const { screen } = await run(newWorkspace(), 'taskPage', { topic: project.path(TASK) });
  return Object.fromEntries(
    screen.groups.filter(({ rows }) => rows.length > 0).map(({ label, rows }) => [label, rows]),
  );
}

test('just after the start it has the result of that run', async () => {
  const project = await startedProject();
  expect((await project.goalpost('status')).out).toMatch(
    /^NOT MET .* on this exact code\n\nOpen +half \(test\/price.test.js:7\): /,
  );
});

test.each([[[]], [['--refactor']], [['--known-failure', 'half']], [['--test', 'false']]])(
  'and that is what deciding it gives, with %j',
  async (flags) => {
    const project = await startedProject({}, ...flags);
    const atStart = (await project.goalpost('status')).out;
    expect((await project.goalpost('checks')).out).toBe(atStart);
  },
);

test('the page says that runner settings changed, as the text and the Markdown do', async () => {
  const project = await startedProject();
  project.fix();
  project.write({ '.mocharc.json': {} });
  const said = 'runner settings changed: .mocharc.json';

  expect((await project.goalpost('prove')).out).toContain(said);
  expect((await project.goalpost('review', '--since', 'main', '--format', 'markdown')).out).toContain(said);
  expect((await groupsOnPage(project)).Settings[0].text).toContain(said);
});

test('one edit that changes seven tests is told once, and accepted as one', async () => {
  const seven = [...'abcdefg'].map(
    (name) => `test('${name}', () => {\n  assert.equal(price.tax(100), TAXED);\n});\n`,
  );
  const project = await startedProject({ [TESTS]: testFile('const TAXED = 120;\n', ...seven, HALF_TEST) });
  project.changeTax();
  await project.checks();

  const [row, ...others] = (await groupsOnPage(project))['Changed test'];
  expect(others).toEqual([]);
  expect(row).toMatchObject({
    text: expect.stringContaining('changes 7 tests'),
    diff: { was: ['const TAXED = 120;'], now: ['const TAXED = 110;'] },
  });
  expect(row.actions.find(({ title }) => title === 'Accept').given.tests).toHaveLength(7);
});

test('a changed test is fixed only once it is accepted', async () => {
  const project = await startedProject({ [TESTS]: testFile(TAX_TEST) });
  project.changeTax();
  await project.checks();
  expect(Object.keys(await groupsOnPage(project))).toEqual(['Changed test', 'Suite', 'Test files', 'Goal']);

  await project.goalpost('accept', '--rationale', 'x');
  expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { fixed: [{ name: 'tax' }] } });
});

test('a task that was abandoned still tells of its dispute and its easing, and asks nothing', async () => {
  const project = await startedProject();
  project.changeTax();
  await project.goalpost('accept', '--rationale', 'Mine', AGENT);
  await project.goalpost('dispute', '--reason', 'Is it so?', AGENT);
  await project.goalpost('finish', '--abandon');

  expect(await groupsOnPage(project)).toMatchObject({
    Disputed: [{ text: expect.stringContaining('Is it so?'), actions: [] }],
    Eased: [{ text: expect.stringContaining('without a person'), actions: [] }],
  });
});

test("no word of research is on a task's road", async () => {
  const project = await startedProject();
  project.edit(`${TASK}/goal.json`, '"refactor": false', '"refactor": true');

  const said = [];
  for (const args of [
    ['status'],
    ['checks'],
    ['prove'],
    ['lint'],
    ['review', '--since', 'main', '--strict'],
    ['status', 'nowhere'],
  ]) {
    const { out, err } = await project.goalpost(...args);
    said.push(out + err);
  }
  expect(said.filter((text) => /\b(?:topic|mint|minted|findings?|gaps?)\b/i.test(text))).toEqual([]);
});
