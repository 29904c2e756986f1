import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds, implies } from '../../server/src/base/shell/expectation';
import { methodOf } from '../../server/src/goal/checks/verify';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import { checking, finding, harness, json, POLICY, urn } from '../support/documents.mjs';
import { codesIn, GOAL, idOf, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { serve } from '../support/server.mjs';

const A = 'reports/t/findings/a.json';
const states = async (topic, args) =>
  Object.fromEntries(
    (await topic.run('checks', args)).checks.map(({ id, status, note }) => [id, `${status}: ${note}`]),
  );

test.each([
  ['goalpost count --dimension cost prints >= 3', 'counted'],
  ['  goalpost  count t --matching "a | b" prints=0 ', 'counted'],
  ['goalpost count | cat prints > 1', 'command'],
  ['goalpost count --tag "$X" prints > 1', 'command'],
  ['go test ./... exits 0', 'command'],
  ['sort <in >out exits 0', 'command'],
  ['cat <finding> exits 0', 'judged'],
  ['… | wc -l prints >= 4', 'judged'],
  ['ls prints >= 1 id per dimension', 'judged'],
  ['exits 0', 'judged'],
  ['', 'judged'],
])('%j is %s', (verify, kind) => expect(methodOf(verify).kind).toBe(kind));

test.each([
  ['', 4],
  ['--dimension cost', 3],
  ['--dimension cost --dimension=risk --fresh', 3],
  ['--verdict weakened --tag x --tag y', 1],
  ['--citation-type book', 1],
  ['--matching "GRÜNE strasse"', 1],
  ['--matching .', 0],
])('count %s gives %i, in a check and on the command line', async (filters, count) => {
  const topic = new TestTopic({
    [GOAL]: checking({ n: `goalpost count t ${filters} prints == ${count}` }),
    'reports/t/findings/e.json': finding('e', 'cost', {
      verdict: 'weakened',
      tags: ['y'],
      types: ['book'],
      content: 'Die gru\u0308ne Straße',
    }),
  });
  const words = (filters.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
  expect((await topic.run('checks')).checks).toMatchObject([
    { kind: 'counted', status: 'met', observed: count },
  ]);
  expect((await topic.goalpost('count', ...words)).out).toBe(`${count}\n`);
});

test('a slip is a diagnostic and not a zero', async () => {
  const text = (words) => json(checking({ n: `goalpost count ${words} prints < 1` }));
  for (const [typed, meant] of [
    ['--dimension «check/bad-count|cots»', '--dimension cost'],
    ['«check/bad-count|--dimenson» cost', '--dimension cost'],
    ['«check/bad-count|other»', 't'],
  ])
    expect(await checkFix(harness({ [GOAL]: text(typed) }), 'Change to')).toBe(text(meant));
  const topic = new TestTopic({ [GOAL]: text('--dimension cots') });
  expect([
    (await topic.run('checks')).verdict,
    (await topic.goalpost('count', 't', '--dimension', 'cots')).code,
  ]).toEqual(['unknown', 1]);
});

test.each([
  [
    'its claim changes',
    (topic) => topic.edit(A, 'Title of', 'Name of'),
    'unknown: expired: the claim of "Name of a" has changed',
  ],
  [
    'its verdict changes',
    (topic) => topic.edit(A, 'survived', 'weakened'),
    'unknown: expired: the verdict of "Title of a" is now weakened',
  ],
  [
    'it is excluded',
    (topic) => topic.run('exclude', { findings: ['a'] }),
    'unknown: expired: "Title of a" is no longer a member',
  ],
  [
    "the check's text changes",
    (topic) => (topic.edit(GOAL, 'is known', 'is sure'), topic.reshape({})),
    "unknown: expired: the check's text has changed",
  ],
  [
    'it is verified again',
    (topic) => topic.run('verify', { finding: 'a', verdict: 'survived', basis: 'Again.' }),
    'met: judged met by Ada',
  ],
  ['the goal is reshaped', (topic) => topic.reshape({ add: ['law'] }), 'met: judged met by Ada'],
])('a judgement, when %s', async (_, change, state) => {
  const topic = new TestTopic();
  await topic.run('judge', { check: 'known', met: true, basis: 'Seen.', findings: ['a'], by: 'Ada' });
  await change(topic);
  expect(await states(topic)).toEqual({ known: state });
});

test('only a judged check is judged, on members, and never for an earlier version', async () => {
  const topic = new TestTopic({ [GOAL]: checking({ n: 'true exits 0', j: undefined }) });
  const judge = (args) => topic.run('judge', { check: 'j', met: true, basis: 'b', ...args });
  await expect(judge({ check: 'n' })).rejects.toThrow('Only a judged check');
  await expect(judge({ findings: ['d'] })).rejects.toThrow('Not a member');
  await expect(judge({ unmet: true })).rejects.toMatchObject({ reason: 'usage' });
  const { supersedes } = await topic.reshape({ add: ['law'] });
  await judge();
  expect((await states(topic, { at: supersedes })).j).toBe('unknown: not judged');
});

const COST = 'goalpost count --dimension cost prints';
test.each([
  [`${COST} >= 5`, `${COST} >= 4`, true],
  [`${COST} >= 5`, `${COST} > 4`, false],
  [`${COST} >= 5`, 'goalpost count --dimension cost --fresh prints >= 6', false],
  [`${COST} >= 5`, 'goalpost count --dimension cost --dimension risk prints >= 5', true],
  [`${COST} < 1`, 'goalpost count --dimension cost --fresh prints < 1', true],
  [`${COST} >= 2`, `${COST} >= 1`, false],
  ['a exits 0', 'true exits 0', true],
  ['a prints >= 3', 'a prints >= 20', false],
  [`${COST} >= 5`, undefined, true],
])('from %j to %j, eased while not met: %s', async (before, after, eased) => {
  const topic = new TestTopic({
    [snapshotPath(idOf(checking({ n: before })))]: checking({ n: before }),
    [GOAL]: checking({ n: after }),
  });
  const expected = eased ? ['n'] : [];
  expect([
    (await codesIn(topic)).includes('check/eased'),
    (await topic.run('diff')).eased,
    (await topic.reshape({})).eased,
  ]).toEqual([eased, expected, expected]);
});

test('an easing stays on the record after the old check would have been met', async () => {
  const [strict, loose] = [3, 1].map((least) => checking({ n: `${COST} >= ${least}` }));
  await checkRule(
    harness({
      [snapshotPath(idOf(strict))]: strict,
      [GOAL]: `«goal/unminted-change|{»${json(checking({ n: `«check/eased|${COST} >= 1»` })).slice(1)}`,
    }),
  );
  const topic = new TestTopic({ [snapshotPath(idOf(strict))]: strict, [GOAL]: loose });
  await topic.reshape({});
  topic.write({ 'reports/t/findings/e.json': finding('e', 'cost') });
  await topic.reshape({ add: ['law'] });
  const said = `n was eased while not met: It holds. [${COST} >= 3] → It holds. [${COST} >= 1]`;
  for (const operation of ['log', 'prove', 'audit'])
    expect((await topic.done(operation)).report.join('\n')).toContain(said);
});

test('a stricter expectation is never met where the looser is not', () => {
  const expectation = fc.record({
    of: fc.constant('prints'),
    comparator: fc.constantFrom('>=', '>', '==', '<=', '<'),
    value: fc.nat(8).map((n) => n / 2),
  });
  fc.assert(
    fc.property(
      expectation,
      expectation,
      fc.boolean(),
      fc.integer({ min: -4, max: 20 }),
      (strict, loose, whole, n) => {
        const observed = whole ? n : n / 4;
        expect(implies(strict, loose, whole) && holds(strict, observed) && !holds(loose, observed)).toBe(
          false,
        );
      },
    ),
    { numRuns: 3000 },
  );
});

test('open checks are work: the unmet, and the changed until they are proved', async () => {
  const topic = new TestTopic({
    [GOAL]: checking({ old: 'true exits 0', raised: 'echo 8 prints >= 3' }, ['risk']),
    'replanning.json': POLICY,
  });
  expect((await topic.run('update')).open_checks).toEqual([]);
  topic.write({
    [GOAL]: checking(
      { old: 'true exits 0', raised: 'echo 8 prints >= 5', few: 'goalpost count prints >= 2' },
      ['risk'],
    ),
  });
  expect((await topic.reshape({})).open_checks).toEqual(['raised', 'few']);
  await topic.run('prove', { run: true });
  await topic.goalpost(
    'update',
    't',
    '--plan',
    'u.json',
    '--',
    'sh',
    '-c',
    'cp "$GOALPOST_DELTA" delta.json',
  );
  expect([topic.json('delta.json').open_checks, topic.json('u.json').work[0].objective]).toEqual([
    ['few'],
    expect.stringContaining('few (1 of 2)'),
  ]);
});

test('a new goal has a counted check for each dimension, and a task has no gaps', async () => {
  const folder = new Folder();
  await folder.goalpost('init', 'r', '--dimension', 'Legal risk');
  folder.write({ 'r/findings/a.json': finding('a', 'legal-risk') });
  expect((await folder.goalpost('checks', 'r', '--format', 'json')).json().checks).toMatchObject([
    { status: 'met', findings: [urn('a')] },
  ]);
  await folder.goalpost('init', 'task', '--command', 'test -f goal.json');
  expect([await codesIn(folder, 'task'), (await folder.goalpost('prove', 'task', '--run')).code]).toEqual([
    [],
    0,
  ]);
  expect((await folder.goalpost('update', 'task', '--format', 'json')).json()).toMatchObject({
    gap_dimensions: [],
    open_checks: [],
  });
});

test('nothing that is said of a task counts findings', async () => {
  const folder = new Folder({ 'task/goal.json': checking({ built: 'true exits 0' }) });
  await folder.goalpost('snapshot');
  folder.edit('task/goal.json', 'true', 'false');
  const said = [];
  for (const args of [
    ['reshape', '--rationale', 'r'],
    ['status'],
    ['diff'],
    ['log'],
    ['update', '--', 'true'],
  ])
    said.push((await folder.goalpost(...args)).out);
  const { version } = folder.json('task/goal.json');
  const snapshot = `task/goals/goal-${version}.json`;
  const client = await serve(folder, [snapshot]);
  said.push(
    await client.hover(folder.path(snapshot), version),
    (await client.lenses(folder.path(snapshot))).join(),
  );
  expect(said.filter((text) => !text.includes(version) || /carry|gap|stale/.test(text))).toEqual([]);
});

test("a judgement from an agent's shell is marked as an agent's", async () => {
  const judging = ['judge', 't', 'known', '--met', '--basis', 'b', '--format', 'json'];
  expect(
    (await new TestTopic().goalpost(...judging, { env: { CLAUDE_CODE_CHILD_SESSION: '1' } })).json().agent,
  ).toBe(true);
});

test('a draft whose checks are met does not pass for the goal', async () => {
  const topic = new TestTopic({ [GOAL]: checking({ enough: 'goalpost count prints >= 9' }) });
  await topic.run('snapshot');
  topic.edit(GOAL, '>= 9', '>= 1');
  expect(await topic.goalpost('checks')).toMatchObject({
    code: 1,
    err: expect.stringContaining('not minted'),
  });
});
