import { expect, test } from 'vitest';
import { finding, goal, POLICY, urn } from '../support/documents.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';

import { CLI } from '../support/folder.mjs';

const START = goal(['cost', 'law']);
const researcher = (rest = '') => `const fs = require('node:fs');
  fs.copyFileSync(process.env.GOALPOST_DELTA, 'delta-seen.json');
  fs.writeFileSync('args-seen.json', JSON.stringify([process.argv.slice(2), fs.existsSync('reports/t/.run-lock')]));
  fs.writeFileSync('reports/t/findings/new.json', ${JSON.stringify(JSON.stringify(finding('new', 'law')))});
  console.log('chatter');
  ${rest}`;
const origin = (topic, name) =>
  topic.json(`reports/t/findings/${name}.json`).extensions.harness.gathered_under;
const research = (topic, ...args) =>
  topic.goalpost('update', 't', '--format', 'json', '--', process.execPath, 'run.cjs', ...args);

test('the researcher gets the delta, no shell and no lock, and only its new findings are stamped', async () => {
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher() });
  const result = await research(topic, '$HOME; *', '--help');
  expect([result.code, result.json()]).toMatchObject([
    0,
    { gap_dimensions: [], stale: [urn('b')], stamped: [urn('new')], closed: { gap_dimensions: ['law'] } },
  ]);
  expect(topic.json('delta-seen.json')).toMatchObject({
    version: idOf(START),
    gap_dimensions: ['law'],
    stale: [urn('b')],
  });
  expect(topic.json('args-seen.json')).toEqual([['$HOME; *', '--help'], false]);
  expect([origin(topic, 'new'), origin(topic, 'a')]).toEqual([idOf(START), undefined]);
});

test.each([
  ['fails', 'process.exit(3)', 1],
  ['is interrupted', 'process.kill(process.ppid, "SIGINT"); setTimeout(() => {}, 60000)', 1],
  ['edits the goal', `fs.writeFileSync('${GOAL}', ${JSON.stringify(JSON.stringify(goal(['risk'])))})`, 0],
])('findings are stamped with the version that the run began under when it %s', async (_, rest, code) => {
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher(rest) });
  expect([(await research(topic)).code, origin(topic, 'new')]).toEqual([code, idOf(START)]);
});

test('a run that leaves the topic locked is finished later', async () => {
  const topic = new TestTopic({
    [GOAL]: START,
    'run.cjs': researcher("fs.mkdirSync('reports/t/.run-lock')"),
  });
  const [, deltaFile] = /--finish '?([^'\n]*)/.exec((await research(topic)).err);
  topic.remove('reports/t/.run-lock');
  expect([(await topic.goalpost('update', 't', '--finish', deltaFile)).code, origin(topic, 'new')]).toEqual([
    0,
    idOf(START),
  ]);
});

test('an empty delta starts nothing, and a missing program is named', async () => {
  const topic = new TestTopic({ [GOAL]: goal(['risk']), 'run.cjs': researcher() });
  expect([(await research(topic)).code, topic.has('delta-seen.json')]).toEqual([0, false]);
  expect(await new TestTopic().goalpost('update', 't', '--', './absent')).toMatchObject({
    code: 1,
    err: expect.stringContaining('./absent could not be started'),
  });
});

test("--plan writes the delta as a plan that passes, with the goal's checks as its acceptance", async () => {
  const topic = new TestTopic({ [GOAL]: START, 'replanning.json': POLICY });
  await topic.goalpost('update', 't', '--plan', 'u.json');
  const { rationale, work } = topic.json('u.json');
  expect(work.map(({ key, template }) => `${key} ${template}`)).toEqual([
    'research-law step',
    'reverify-1 step',
    'meet-goal deliver',
  ]);
  expect([rationale.includes(idOf(START)), work[2].acceptance]).toEqual([true, ['It is known.']]);
  expect((await topic.goalpost('lint', 'u.json', '--strict')).code).toBe(0);
});

const KILL = 'process.kill(process.ppid, "SIGKILL")';

test('a run whose Goalpost was killed is named, and finished by the next update', async () => {
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher(KILL) });
  await research(topic);
  expect((await topic.goalpost('status', 't')).err).toContain('is unfinished');
  expect((await topic.goalpost('lint')).out).toContain('run/unfinished');
  expect((await topic.goalpost('update', 't', '--format', 'json')).json().stamped).toEqual([urn('new')]);
  expect([origin(topic, 'new'), topic.has('reports/t/.goalpost-run')]).toEqual([idOf(START), false]);
});

test.each([
  ['a half-written file', '{"@id": "urn:mif:n'],
  ['a reused file name', finding('older', 'risk')],
])('a finding is stamped in spite of %s', async (_, content) => {
  const topic = new TestTopic({
    [GOAL]: START,
    'run.cjs': researcher(),
    'reports/t/findings/new.json': content,
  });
  expect((await research(topic)).json().stamped).toEqual([urn('new')]);
});

test('a finding that the researcher truncated is not closed', async () => {
  const topic = new TestTopic({
    [GOAL]: START,
    'run.cjs': researcher("fs.writeFileSync('reports/t/findings/b.json', '')"),
  });
  const { json, err } = await research(topic);
  expect([json().closed.stale, err]).toEqual([[], expect.stringContaining('Not re-verified')]);
});

test('work on a dimension that was dropped meanwhile is not closed', async () => {
  const drop = `require('node:child_process').execFileSync(process.execPath, [${JSON.stringify(CLI)}, 'reshape', 't', '--rationale', 'r', '--drop-dimension', 'law', '--drop-dimension', 'cost', '--add-dimension', 'risk'])`;
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher(drop) });
  expect((await research(topic)).json().closed).toEqual({ gap_dimensions: [], stale: [], checks: [] });
});

test("an interrupt arrives once, is reported, and the run's own lock does not outlast it", async () => {
  const rest = `fs.mkdirSync('reports/t/.run-lock'); let n = 0;
process.on('SIGINT', () => n++ || setTimeout(() => (fs.writeFileSync('n', String(n)), process.exit()), 300));
process.kill(process.ppid, 'SIGINT'); setTimeout(() => {}, 60000)`;
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher(rest) });
  expect((await research(topic)).json()).toMatchObject({ interrupted: true, stamped: [urn('new')] });
  expect([topic.read('n'), topic.has('reports/t/.run-lock')]).toEqual(['1', false]);
});

test('a lock that a run left is removed only when asked', async () => {
  const topic = new TestTopic({
    [GOAL]: START,
    'run.cjs': researcher("fs.mkdirSync('reports/t/.run-lock')"),
  });
  expect((await research(topic)).err).toMatch(/--unlock/);
  expect([(await topic.goalpost('update', 't', '--unlock')).code, origin(topic, 'new')]).toEqual([
    0,
    idOf(START),
  ]);
});

test('a lock from before a run began is not the run’s to remove', async () => {
  const lock =
    "fs.mkdirSync('reports/t/.run-lock'); fs.utimesSync('reports/t/.run-lock', 0, Date.now() / 1000 - 600)";
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher(lock) });
  await research(topic);
  const { code } = await topic.goalpost('update', 't', '--unlock');
  expect([code, topic.has('reports/t/.run-lock')]).toEqual([1, true]);
});

test('a second run does not start beside the first', async () => {
  const second = `fs.writeFileSync('said', require('node:child_process').spawnSync(process.execPath, [${JSON.stringify(CLI)}, 'update', 't', '--exec', 'touch', 'ran']).stderr)`;
  const topic = new TestTopic({ [GOAL]: START, 'run.cjs': researcher(second) });
  await research(topic);
  expect([topic.read('said'), topic.has('ran')]).toEqual([expect.stringContaining('already going'), false]);
});
