import { expect, test } from 'vitest';
import { finding, goal, POLICY, urn } from '../support/documents.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';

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
  const [, deltaFile] = /--finish "(.*)"/.exec((await research(topic)).err);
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
  expect((await topic.goalpost('check', 'u.json', '--strict')).code).toBe(0);
});
