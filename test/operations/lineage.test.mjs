import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { finding, goal, json, lines, urn } from '../support/documents.mjs';
import { codesIn, GOAL, idOf, LOG, membersPath, snapshotPath, TestTopic } from '../support/engine.mjs';

const a = goal();
const b = goal(['cost']);
const c = goal(['cost', 'risk', 'law']);
const [A, B, C] = [a, b, c].map(idOf);
const minted = (content, supersedes, rationale = 'Why.') => ({
  ...content,
  version: idOf(content),
  supersedes,
  revision: { rationale, changed: [], date: '2026-01-01' },
});

test('reshape keeps the formatting, and snapshots both versions byte for byte', async () => {
  const text = `\ufeff{\r\n\t"dimensions": ["cost", "risk"],\r\n\t"goal_statement": "\\u0044ecide whether to move.",\r\n\t"completion_condition": ${JSON.stringify(a.completion_condition)}\r\n}`;
  const topic = new TestTopic({ [GOAL]: text });
  expect(await topic.reshape({ drop: ['risk'], alias: 'lean' })).toMatchObject({
    version: B,
    supersedes: A,
    dropped: [urn('c')],
    changed: ['dimensions: removed risk'],
  });
  const stamp = `,\r\n\t"version": "${B}",\r\n\t"supersedes": "${A}",\r\n\t"revision": {\r\n\t\t"rationale": "Because.",\r\n\t\t"changed": ["dimensions: removed risk"],\r\n\t\t"date": "2026-06-01",\r\n\t\t"alias": "lean"\r\n\t}\r\n}`;
  expect(topic.read(GOAL)).toBe(text.replace(', "risk"', '').replace(/\r\n}$/, stamp));
  expect([topic.read(snapshotPath(A)), topic.read(snapshotPath(B))]).toEqual([text, topic.read(GOAL)]);
  expect(topic.has('reports/t/.run-lock')).toBe(false);
});

test.each([
  [{}, /No change/],
  [{ add: ['law'], preview: true }, /only be a dry run/],
  [{ add: ['cost'] }, /No change/],
  [{ drop: ['cost', 'risk'] }, /not valid.*at least 1/],
  [{ add: ['../x'] }, /not valid/],
  [{ drop: ['time'] }, /no dimension "time"/],
  [{ add: ['law'], rationale: ' ' }, /rationale/],
  [{ add: ['law'], exclude: ['nothing'] }, /No finding/],
])('reshape %j is refused and changes nothing', async (args, cause) => {
  const topic = new TestTopic();
  const before = topic.contents();
  await expect(topic.reshape(args)).rejects.toThrow(cause);
  expect(topic.contents()).toEqual(before);
});

test('--from does not overwrite edits in goal.json', async () => {
  const topic = new TestTopic({ [snapshotPath(A)]: a, [GOAL]: b, 'next.json': c });
  await expect(topic.reshape({ from: topic.path('next.json') })).rejects.toThrow(/edits of its own/);
  await topic.run('restore');
  expect((await topic.reshape({ from: topic.path('next.json') })).version).toBe(C);
});

test("a lock expires after 240 minutes, and a dead Goalpost's at once", async () => {
  const topic = new TestTopic({ 'reports/t/.run-lock/owner': 'harness\n' });
  const age = (minutes) =>
    utimesSync(
      topic.path('reports/t/.run-lock'),
      0,
      Date.parse('2026-06-01T12:00:00Z') / 1000 - minutes * 60,
    );
  age(239);
  await expect(topic.run('update')).rejects.toThrow(/locked/);
  age(241);
  await topic.run('update');
  topic.write({ 'reports/t/.run-lock/owner': 'goalpost host=another-machine pid=99999999\n' });
  await expect(topic.run('update')).rejects.toThrow(/locked/);
});

test('A → B → A → C keeps every step, rationale and exclusion', async () => {
  const topic = new TestTopic();
  await topic.run('exclude', { findings: [urn('c')] });
  await topic.reshape({ drop: ['risk'], rationale: 'one', include: [urn('c')], exclude: [urn('a')] });
  expect((await topic.reshape({ add: ['risk'], rationale: 'two' })).excluded).toEqual([urn('c'), urn('a')]);
  const second = topic.read(GOAL);
  topic.edit(GOAL, 'move', 'stay');
  await topic.run('restore');
  expect(topic.read(GOAL)).toBe(second);
  await topic.reshape({ add: ['law'], rationale: 'three' });
  expect(
    (await topic.run('log')).versions.map((step) => [
      step.version,
      step.revision?.rationale,
      step.current,
      step.forked,
    ]),
  ).toEqual([
    [A, undefined, false, false],
    [B, 'one', false, false],
    [A, 'two', false, false],
    [C, 'three', true, false],
  ]);
  expect(topic.read(snapshotPath(A))).toBe(json(a));
});

test.each([
  ['no log', { [snapshotPath(A)]: a, [snapshotPath(B)]: minted(b, A), [GOAL]: minted(c, B) }, [A, B, C]],
  ['a return', { [snapshotPath(A)]: a, [snapshotPath(B)]: minted(b, A), [GOAL]: minted(a, B) }, [A, B, A]],
  [
    'a cycle',
    { [snapshotPath(A)]: minted(a, B), [snapshotPath(B)]: minted(b, A), [GOAL]: minted(c, A) },
    [A, B, A, C],
  ],
  [
    'a cycle through the current version',
    { [snapshotPath(A)]: minted(a, B), [snapshotPath(B)]: minted(b, A), [GOAL]: minted(b, A) },
    [B, A, B],
  ],
  ['a self-reference', { [snapshotPath(A)]: a, [GOAL]: minted(a, A) }, [A]],
  [
    'a misnamed snapshot',
    { [snapshotPath('gv-000000000000')]: minted(a, null), [GOAL]: minted(b, A) },
    [A, B],
  ],
  [
    'a reshape since the log',
    {
      [snapshotPath(A)]: a,
      [snapshotPath(B)]: minted(b, A),
      [LOG]: lines({ format: 1, event: 'minted', version: B, supersedes: A }),
      [GOAL]: minted(c, B),
    },
    [A, B, C],
  ],
])("the harness's scripts left %s", async (_, files, versions) => {
  const steps = (await new TestTopic(files).run('log')).versions;
  expect(steps.map(({ version }) => version)).toEqual(versions);
  expect(steps.findIndex(({ current }) => current)).toBe(versions.length - 1);
});

test('a step that only goal.json tells of is logged before it is replaced', async () => {
  const topic = new TestTopic({
    [snapshotPath(A)]: a,
    [snapshotPath(B)]: minted(b, A),
    [GOAL]: minted(a, B, 'Back.'),
  });
  await topic.reshape({ add: ['law'] });
  expect((await topic.run('log')).versions.map(({ revision }) => revision?.rationale)).toEqual([
    undefined,
    'Why.',
    'Back.',
    'Because.',
  ]);
});

test('a fork is shown, and is no error', async () => {
  const topic = new TestTopic();
  await topic.reshape({ drop: ['risk'] });
  topic.write({ [GOAL]: minted(c, A), [snapshotPath(C)]: minted(c, A) });
  expect((await topic.run('log')).versions.map(({ forked }) => forked)).toEqual([false, false, true]);
  expect(await codesIn(topic)).toEqual(['goal/gap']);
});

test('a log in format 1 opens whole', async () => {
  const log = `{"format":1,"event":"minted","version":"${B}","at":"2026-01-01T00:00:00Z","supersedes":"${A}","revision":{"rationale":"Why.","changed":[],"date":"2026-01-01"}}
{"format":1,"event":"retired","version":"${A}","at":"2026-01-02T00:00:00Z"}
{"format":1,"event":"revived","version":"${A}","at":"2026-01-03T00:00:00Z"}
{"format":1,"event":"retired","version":"${A}","at":"2026-01-04T00:00:00Z"}`;
  const topic = new TestTopic({ [LOG]: log, [GOAL]: minted(b, A) });
  expect((await topic.run('log')).versions).toMatchObject([
    { version: A, retired: true },
    { version: B, current: true, revision: { rationale: 'Why.' } },
  ]);
  await topic.run('revive', { version: A });
  expect(topic.read(LOG)).toBe(
    `${log}\n{"format":1,"event":"revived","version":"${A}","at":"2026-06-01T12:00:00Z"}\n`,
  );
});

test.each([
  ['git history', (topic) => (topic.commit(), topic.write({ [GOAL]: b }), topic.commit())],
  ["git's index", (topic) => (topic.git('init'), topic.git('add', '-A'))],
  [
    'a kept copy',
    (topic) => (topic.write({ [`kept/${A}.json`]: a }), (topic.options.keptCopies = topic.path('kept'))),
  ],
])('a version edited in place is found in %s', async (_, prepare) => {
  for (const operation of ['reshape', 'recover', 'restore']) {
    const topic = new TestTopic();
    await topic.run('update');
    prepare(topic);
    topic.forgetKeptCopies();
    topic.write({ [GOAL]: b });
    await topic.run(operation, { rationale: 'Why.' });
    expect(topic.read(operation === 'restore' ? GOAL : snapshotPath(A))).toBe(json(a));
  }
});

test('a version that is truly gone is minted over only when that is allowed', async () => {
  const topic = new TestTopic({}, { trusted: false });
  await topic.run('update');
  topic.commit();
  topic.forgetKeptCopies();
  topic.write({ [GOAL]: b });
  for (const operation of ['reshape', 'restore', 'recover'])
    await expect(topic.run(operation, { rationale: 'Why.' })).rejects.toThrow(/was not found.*untrusted/);
  expect(await topic.reshape({ allowLostBase: true })).toMatchObject({ supersedes: A, dropped: [urn('c')] });
  expect(await topic.run('status', { at: A })).toMatchObject({
    recorded: true,
    members: ['a', 'b', 'c'].map(urn),
  });
});

test('a damaged snapshot is set aside, never overwritten', async () => {
  const topic = new TestTopic({
    [snapshotPath(A)]: c,
    [membersPath(A)]: { version: A, members: [], excluded: [] },
  });
  await expect(topic.reshape({ drop: ['risk'] })).rejects.toThrow(/Run recover first/);
  expect((await topic.run('recover')).recovered).toEqual([A]);
  expect([topic.read(snapshotPath(A)), topic.read(`reports/t/goals/goal-${A}.damaged.txt`)]).toEqual([
    json(a),
    json(c),
  ]);
});

test('diff names what changed and which findings enter and leave', async () => {
  const next = {
    ...goal(['risk', 'law']),
    scope: { in_scope: ['Rent'] },
    bound: { max_rounds: 2 },
    completion_condition: {
      summary: 'Done.',
      checks: [
        { id: 'known', assertion: 'Sure.' },
        { id: 'more', assertion: 'So.' },
      ],
    },
  };
  const topic = new TestTopic({
    [snapshotPath(A)]: a,
    [GOAL]: next,
    'reports/t/findings/e.json': finding('e', 'law'),
  });
  expect(await topic.run('diff')).toMatchObject({
    from: A,
    changed: [
      'dimensions: removed cost',
      'dimensions: added law',
      'checks: added more',
      'checks: changed the assertion of known',
      'scope.in_scope: added "Rent"',
      'bound.max_rounds: none → 2',
    ],
    entering: [urn('e')],
    leaving: [urn('a'), urn('b')],
  });
});

test('only findings of no live version are archived, over nothing, and they come back', async () => {
  const topic = new TestTopic({ 'reports/t/archive/c.json': finding('older', 'risk') });
  await topic.reshape({ drop: ['risk'] });
  await expect(topic.run('retire', { version: B })).rejects.toThrow(/current/);
  expect((await topic.run('archive')).archived).toEqual([urn('d')]);
  await topic.run('retire', { version: A });
  expect((await topic.run('archive')).archived).toEqual([urn('c')]);
  expect(['c', 'c-2'].map((name) => topic.json(`reports/t/archive/${name}.json`)['@id'])).toEqual([
    urn('older'),
    urn('c'),
  ]);
  topic.write({ 'reports/t/findings/twin.json': finding('d', 'cost') });
  await expect(topic.run('unarchive', { finding: urn('d') })).rejects.toThrow('twin.json already has the id');
  await topic.run('unarchive', { finding: urn('c') });
  expect((await topic.run('status', { at: A })).members).toContain(urn('c'));
});

test.each([GOAL, 'reports/t/findings/a.json', 'harness.config.json'])(
  'a change to %s after the preview is a refusal',
  async (name) => {
    const topic = new TestTopic();
    const { previewToken } = await topic.done('reshape', { add: ['law'], preview: true }, { dryRun: true });
    topic.edit(name, '{', '{ ');
    const before = topic.contents();
    await expect(
      topic.done('reshape', { add: ['law'], rationale: 'Why.' }, { previewToken }),
    ).rejects.toThrow(/changed since the preview/);
    expect(topic.contents()).toEqual(before);
  },
);
