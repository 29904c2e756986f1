// The hook proves a goal as `prove` does, on the code as it is at the stop.
import { expect, test } from 'vitest';
import { agentIn, REQUIRE_MET } from '../support/agent.mjs';
import { checking, finding } from '../support/documents.mjs';
import { Folder } from '../support/folder.mjs';
import { FAILING, PASSING, Project } from '../support/project.mjs';

async function guarded(files = {}, options = {}) {
  const project = await Project.create({ ...REQUIRE_MET, ...files }, options);
  await project.run('allow');
  const agent = agentIn(project);
  agent.start();
  project.write({ 'work.js': '' });
  return { project, agent };
}

test('the same code gets one receipt, across a commit too, and other code gets its own', async () => {
  const { project, agent } = await guarded();
  expect(agent.stop().systemMessage).toContain('Receipt written');
  project.commit();
  expect(agent.stop()).toBeUndefined();
  expect(project.receipts()).toHaveLength(1);

  project.write({ 'more.js': '1' });
  agent.stop();
  expect(project.receipts()).toHaveLength(2);
  expect(await project.run('audit')).toMatchObject({ verdict: 'met', current: true });
});

test('a pass before the code broke lets nobody stop', async () => {
  const { project, agent } = await guarded();
  agent.stop();
  project.write({ 'test.sh': FAILING });
  expect(agent.stop()).toMatchObject({ decision: 'block', reason: expect.stringContaining('exit 1') });
  expect(project.receipts()).toHaveLength(1);
});

test('the rounds are counted afresh once the goal has been met', async () => {
  const { project, agent } = await guarded({ 'test.sh': FAILING });
  const stopAfterWork = () => {
    project.edit('work.js', /$/, ';');
    return agent.stop(true)?.decision;
  };
  const decisions = (stops) => Array.from({ length: stops }, stopAfterWork);
  expect(decisions(2)).toEqual(['block', 'block']);
  project.write({ 'test.sh': PASSING });
  agent.stop(true);
  project.write({ 'test.sh': FAILING });
  expect(decisions(4)).toEqual(['block', 'block', 'block', undefined]);
});

test("a goal's own bound on rounds is cut to seven", () => {
  const unmet = { ...checking({ j: undefined }), bound: { max_rounds: 50 } };
  const folder = new Folder({ ...REQUIRE_MET, 'goal/goal.json': unmet });
  const agent = agentIn(folder);
  agent.start();
  const answers = Array.from({ length: 8 }, (_, round) => {
    folder.write({ [`goal/findings/f${round}.json`]: finding(`f${round}`, 'cost') });
    return agent.stop(true);
  });
  expect(answers.map(({ decision }) => decision)).toEqual([...Array(7).fill('block'), undefined]);
});

test.each([
  ['goal.json is a draft', (project) => project.edit('goal/goal.json', 'sh test.sh', 'true')],
  [
    'the goal was reshaped',
    async (project) => {
      project.edit('goal/goal.json', '"assertion": "', '"assertion": "Now: ');
      await project.run('reshape', { rationale: 'Clearer.' });
    },
  ],
  ['the log is damaged', (project) => project.write({ 'goal/goals/lineage.jsonl': '{\n' })],
])('there is no receipt where prove would write none for that version: %s', async (_, change) => {
  const { project, agent } = await guarded();
  await change(project);
  const messages = [agent.stop(), agent.stop(true)].map((answer) => answer?.systemMessage).join('\n');
  expect(messages).toContain('goal is met, but has no receipt.');
  expect(project.receipts()).toEqual([]);
});

test('a check that changes the code sends the agent back once, and then the person hears, with the file named', async () => {
  const { project, agent } = await guarded({ 'test.sh': 'date +%N > out.txt\n' });
  expect(agent.stop().reason).toMatch(/have git ignore them[^]*out.txt/);
  expect(agent.stop(true).systemMessage).toContain('out.txt');
  expect(project.receipts()).toEqual([]);
});

test('of two goals on the same code, neither holds an agent that changed nothing, and both hold one that did', async () => {
  const project = await Project.create({ ...REQUIRE_MET, 'test.sh': FAILING });
  await project.goalpost('init', 'other', '--command', 'false');
  project.commit();
  for (const name of ['goal', 'other']) await project.goalpost('allow', name);
  const agent = agentIn(project);
  agent.start();
  expect(agent.stop()).toBeUndefined();
  project.write({ 'more.js': '1' });
  expect(agent.stop().reason.match(/^- \w+(?= is not met)/gm)).toEqual(['- goal', '- other']);
});

test('a goal that the agent made, and that nobody has allowed, is left to the person', async () => {
  const project = await Project.create(REQUIRE_MET);
  await project.run('allow');
  const agent = agentIn(project);
  agent.start();
  await project.goalpost('init', 'other', '--command', 'false');
  expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('not allowed') });
});

test('without requireMet, no check is run and nobody is held', async () => {
  const project = await Project.create({ 'test.sh': 'touch ran; exit 1' });
  await project.run('allow');
  const agent = agentIn(project);
  agent.start();
  expect([agent.stop(), project.has('ran')]).toEqual([undefined, false]);
});

test('the briefing does not call a pass on earlier code met', async () => {
  const project = await Project.proved();
  expect(agentIn(project).start()).toContain('met 1/1');
  project.write({ 'test.sh': FAILING });
  expect(agentIn(project).start()).toContain('unknown 0/1');
});

test('a damaged record of the work is said, and not started afresh', async () => {
  const { agent } = await guarded({ 'test.sh': FAILING });
  const state = Object.assign(new Folder(), { root: process.env.XDG_DATA_HOME });
  state.write({ 'goalpost/sessions/s-1/guard.json': { trees: 3 } });
  expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('is damaged') });
});
