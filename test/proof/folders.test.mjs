// Where a goal's commands run, and what committing a goal does to it.
import { describe, expect, test } from 'vitest';
import { runInThisProcess } from '../support/command.mjs';
import { checking } from '../support/documents.mjs';
import { codesIn, idOf, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { FAILING, PASSING, Project } from '../support/project.mjs';
import { serve } from '../support/server.mjs';

function monorepo() {
  const project = Object.assign(new Project({ 'test.sh': PASSING, 'api/test.sh': FAILING }), {
    goal: 'api/goal',
  });
  project.commit();
  return project;
}

const initIn = (project, folder) =>
  runInThisProcess(project.path(folder), ['init', 'goal', '--command', 'sh test.sh']);

test('a goal made in a package runs there, from wherever it is proved, and says so', async () => {
  const project = monorepo();
  const where = `Commands run in ${project.path('api')}`;
  expect((await initIn(project, 'api')).out).toContain(where);
  expect(project.json('api/goal/goal.json')).toMatchObject({ kind: 'command', run_in: 'api' });
  expect(await project.goalpost('prove', '--run')).toMatchObject({
    code: 1,
    out: expect.stringContaining(where),
  });
  expect((await project.done('audit')).report.join()).toContain('Commands ran in api');
});

test('a goal that records no folder runs at the top, as it always did', async () => {
  const project = monorepo();
  project.write({ 'api/goal/goal.json': checking({ c: 'sh test.sh exits 0' }) });
  expect(await project.run('checks', { run: true })).toMatchObject({
    verdict: 'met',
    directory: project.root,
  });
});

test('a folder that was chosen outside a repository stays when one is made', async () => {
  const project = Object.assign(new Project({ 'api/test.sh': PASSING }), { goal: 'api/goal' });
  await project.goalpost('init', 'api/goal', '--command', 'sh test.sh', '--run-in', 'api');
  project.commit();
  expect(await project.run('checks', { run: true })).toMatchObject({
    verdict: 'met',
    directory: project.path('api'),
  });
});

test('moving the commands elsewhere eases them, and needs consent again', async () => {
  const project = monorepo();
  await initIn(project, 'api');
  await project.run('allow');
  await project.run('prove');
  project.edit('api/goal/goal.json', '"run_in": "api"', '"run_in": "."');
  expect(await codesIn(project)).toContain('check/eased');

  const { warnings } = await project.done('reshape', { rationale: 'Elsewhere.' });
  expect(warnings).toEqual([expect.stringMatching(/eased while not met: .* in api → .* in \.$/)]);
  expect((await project.run('checks')).checks[0].note).toBe('not run');
});

test('a folder that has gone is named', async () => {
  const project = monorepo();
  await project.goalpost('init', 'goal', '--command', 'true', '--run-in', 'api');
  project.remove('api');
  expect((await project.goalpost('checks', '--run')).out).toContain(
    `the folder ${project.path('api')} does not exist`,
  );
});

test("a harness's topic gets no key that the harness would refuse", async () => {
  const topic = new TestTopic();
  await topic.goalpost('init', 'reports/u', '--command', 'true');
  expect(Object.keys(topic.json('reports/u/goal.json'))).toEqual([
    'topic',
    'goal_statement',
    'dimensions',
    'completion_condition',
  ]);
  expect((await topic.goalpost('init', 'reports/v', '--command', 'true', '--run-in', '.')).code).toBe(2);
});

test('a new goal is not taken for research because its command speaks of findings', async () => {
  const project = await Project.create({}, { commands: ['ls findings'] });
  expect(await project.summary()).toMatchObject({ kind: 'command', gap_dimensions: [] });
});

describe('a committed goal with no records', () => {
  const GOAL = 'goal/goal.json';

  async function withoutFailingCheck(more = {}) {
    const project = await Project.create({ 'test.sh': FAILING }, { commands: ['true', 'sh test.sh'] });
    const first = project.json(GOAL);
    const checks = first.completion_condition.checks.slice(0, 1);
    const eased = { ...first, completion_condition: { ...first.completion_condition, checks } };
    project.write({ [GOAL]: { ...eased, ...(more.declared && { version: idOf(eased) }) } });
    return { project, first };
  }

  test.each([
    ['edited', () => {}],
    ['edited and committed again', (project) => project.commit()],
  ])('is not proved once it is %s, and minting it tells of the easing', async (_, then) => {
    const { project, first } = await withoutFailingCheck();
    then(project);
    await expect(project.run('prove', { run: true })).rejects.toThrow('not minted');
    expect(await codesIn(project)).toEqual(expect.arrayContaining(['goal/unminted-change', 'check/eased']));
    expect(await project.run('reshape', { rationale: 'Less.' })).toMatchObject({
      supersedes: idOf(first),
      eased: ['sh_test_sh_2'],
    });
    expect((await project.run('prove', { run: true })).eased).toHaveLength(1);
  });

  test('tells of the easing when the edit declares its own version', async () => {
    const { project } = await withoutFailingCheck({ declared: true });
    expect((await project.run('prove', { run: true })).eased).toHaveLength(1);
  });

  test('is restored from git', async () => {
    const { project, first } = await withoutFailingCheck();
    await project.run('restore');
    expect(project.json(GOAL)).toEqual(first);
  });

  test('is a draft in the editor too', async () => {
    const { project, first } = await withoutFailingCheck();
    const client = await serve(project, [GOAL]);
    await expect.poll(() => client.lenses(project.path(GOAL))).toContain(`draft of ${idOf(first)}`);
  });

  test('was free to edit until it was committed', async () => {
    const folder = new Folder({ 'README.md': '' });
    folder.commit();
    await folder.goalpost('init', 'goal', '--command', 'false');
    await folder.goalpost('checks', '--run');
    folder.edit(GOAL, '"verify": "false', '"verify": "true');
    expect((await folder.goalpost('prove', '--run')).code).toBe(0);
  });
});
