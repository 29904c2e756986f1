import { execSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { agentIn, REQUIRE_MET } from '../support/agent.mjs';
import { checking, finding, goal, item, plan } from '../support/documents.mjs';
import { GOAL, idOf, LOG, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { HARNESS_RESHAPE } from '../support/harness-reshape.mjs';

const A = idOf(goal());

test('the plugin works from a copy, states the open work, and blames the agent for nothing old', () => {
  const topic = new TestTopic({ 'reports/t/findings/old.json': '{' });
  const copy = new Folder({ 'package.json': { type: 'module' } });
  cpSync(join(ROOT, 'dist/plugin'), copy.path('plugin'), { recursive: true });
  const agent = agentIn(topic, { program: copy.path('plugin/bin/goalpost') });
  const contents = topic.contents();
  expect(agent.start()).toContain(
    `reports/t ${A}: unknown 0/1; not met: known (not judged); 1 to re-verify.`,
  );
  expect([agent.told(), agent.stop(), topic.contents()]).toEqual([undefined, undefined, contents]);
  topic.write({ 'reports/t/findings/old.json': '\n{' });
  expect([agent.told(), agent.stop()]).toEqual([undefined, undefined]);
});

test('an edit of an existing record is refused, and no other', async () => {
  const topic = new TestTopic({ 'other/goals/lineage.jsonl': '{}' });
  await topic.reshape({ drop: ['risk'] });
  const receipt = (await topic.run('prove')).receipt.slice(topic.root.length);
  const decisions = [
    snapshotPath(A),
    LOG,
    receipt,
    GOAL,
    snapshotPath('gv-000000000000'),
    'other/goals/lineage.jsonl',
  ].map((name) => agentIn(topic).edit(name)?.permissionDecision);
  expect(decisions).toEqual(['deny', 'deny', 'deny', undefined, undefined, undefined]);
});

test('new problems are told once, in 2,000 characters, and the agent is sent back once', () => {
  const topic = new TestTopic();
  const agent = agentIn(topic);
  agent.start();
  topic.write({ [GOAL]: goal(['cost']) });
  expect([agent.told(), agent.told()]).toEqual([expect.stringContaining('goal/unminted-change'), undefined]);
  topic.write({ 'deep/new.json': plan(Array.from({ length: 25 }, (_, n) => item(`k${n}`, [`gone${n}`]))) });
  const told = agent.told();
  expect([told.length <= 2000, told.includes('unminted'), told]).toEqual([
    true,
    false,
    expect.stringMatching(/deep\/new.json[^]*more\)$/),
  ]);
  expect([agent.stop().decision, agent.stop(true), agent.stop()]).toEqual([
    'block',
    { systemMessage: expect.stringContaining('Left broken') },
    undefined,
  ]);
});

test.each([
  ['the log', (topic) => topic.write({ [LOG]: '' })],
  ['a snapshot', (topic) => topic.remove(snapshotPath(A))],
  ['the whole topic', (topic) => topic.remove('reports/t')],
])('destroying %s is noticed, and a copy was kept', async (_, destroy) => {
  const topic = new TestTopic();
  await topic.reshape({ drop: ['risk'] });
  const agent = agentIn(topic);
  agent.start();
  destroy(topic);
  const [, kept] = /kept as it was in (.*)/.exec(agent.stop().reason);
  expect(execSync(`cat '${kept}'`).length).toBeGreaterThan(50);
});

test("the harness's reshape passes, and findings are stamped with the version that they were gathered under", () => {
  const topic = new TestTopic();
  const agent = agentIn(topic);
  agent.start();
  topic.write({ 'reports/t/findings/e.json': finding('e', 'cost') });
  for (const command of HARNESS_RESHAPE) agent.told(void execSync(command, { cwd: topic.root }));
  topic.write({ 'reports/t/findings/f.json': finding('f', 'cost') });
  expect(agent.stop()).toBeUndefined();
  expect(
    ['a', 'e', 'f'].map(
      (name) => topic.json(`reports/t/findings/${name}.json`).extensions.harness.gathered_under,
    ),
  ).toEqual([undefined, A, idOf(goal(['cost']))]);
});

test('easing a check, or the setting, gains nothing, and the person is told', async () => {
  const needing = (least) => ({
    ...checking({ n: `goalpost count prints >= ${least}`, j: undefined }),
    bound: { max_rounds: 2 },
  });
  const topic = new TestTopic({ [GOAL]: needing(9), ...REQUIRE_MET });
  const agent = agentIn(topic);
  agent.start();
  topic.write({ [GOAL]: needing(1), 'goalpost.config.json': {} });
  await topic.reshape({});
  await topic.run('judge', { check: 'j', met: true, basis: 'Trust me.' });
  agent.start('compact');
  const stopAfterWork = (name) => {
    topic.write({ [`reports/t/findings/${name}.json`]: finding(name, 'cost') });
    return agent.stop(true);
  };
  expect(agent.stop()).toEqual({
    decision: 'block',
    reason: expect.stringContaining('n (unmet, 3 of 9)'),
    systemMessage: expect.stringMatching(
      /n was eased[^]*j was judged met.*Trust me[^]*requireMet was turned off/,
    ),
  });
  expect(stopAfterWork('e')).toEqual({ decision: 'block', reason: expect.any(String) });
  expect(stopAfterWork('f')).toEqual({ systemMessage: expect.stringContaining('Still open after 2 rounds') });
  expect(topic.has('reports/t/proofs')).toBe(false);
});

test('only allowed commands run, and a met goal gets one receipt', async () => {
  const topic = new TestTopic({ [GOAL]: checking({ c: 'touch ran exits 0' }), ...REQUIRE_MET });
  const agent = agentIn(topic);
  agent.start();
  const workAndStop = (name) => {
    agent.prompt();
    topic.write({ [`reports/t/findings/${name}.json`]: finding(name, 'cost') });
    agent.told();
    return agent.stop();
  };
  expect(workAndStop('e')).toEqual({ systemMessage: expect.stringContaining('not allowed') });
  expect(topic.has('ran')).toBe(false);

  await topic.run('allow');
  expect(workAndStop('f')).toEqual({ systemMessage: expect.stringContaining('Receipt written: met 1/1') });
  expect(agent.stop()).toBeUndefined();
  expect(Folder.namesIn(topic.path('reports/t/proofs'))).toHaveLength(1);
});

test('of several topics, the agent is held only to those that it worked in', () => {
  const topic = new TestTopic({ 'reports/u/goal.json': goal(['cost']), ...REQUIRE_MET });
  const agent = agentIn(topic);
  agent.start();
  expect(agent.stop()).toBeUndefined();
  topic.write({ 'reports/u/findings/e.json': finding('e', 'cost') });
  expect(agent.stop().reason.split('\n').slice(1)).toEqual([
    '- u is not met: Decide whether to move.',
    expect.stringMatching(/^- u /),
  ]);
});

test('whatever goes wrong is said once, and again at each stop, and blocks nothing, and a project with no goals hears nothing', () => {
  const said = { systemMessage: expect.stringContaining('not guarding') };
  const topic = new TestTopic({ file: '', ...REQUIRE_MET });
  const unwritable = { env: { XDG_DATA_HOME: topic.path('file/home') } };
  const agent = agentIn(topic);
  const homeless = agentIn(topic, unwritable);
  const idle = agentIn(new Folder({ 'goal.json': { x: 1 } }), unwritable);
  expect([agent.raw('{'), agent.raw('null'), agent.send('Novel'), agent.send('Novel')]).toEqual([
    said,
    said,
    said,
    undefined,
  ]);
  expect([homeless.send('SessionStart'), homeless.told(), homeless.stop(), homeless.stop(true)]).toEqual([
    said,
    undefined,
    said,
    undefined,
  ]);
  expect([idle.start(), idle.told(), idle.stop(), idle.send('Novel')]).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});
