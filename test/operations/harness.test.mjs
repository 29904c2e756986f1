// What the harness around a topic expects of its files.
import { expect, test } from 'vitest';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import { CONFIG, finding, goal, harness, json, OLD, urn } from '../support/documents.mjs';
import { codesIn, GOAL, idOf, LOG, membersPath, newWorkspace, TestTopic } from '../support/engine.mjs';

const A = idOf(goal());
const E = 'reports/t/findings/e.json';
const INDEX = 'reports/t/research-index.json';
const RAN = { 'reports/t/research-progress.md': '' };
const NEW = {
  dimension: 'cost',
  title: 'Rent is flat',
  content: 'It is.',
  url: 'https://example.org/é',
  verdict: 'survived',
  basis: 'Read.',
};
const linkTo = (target) => ({ relationships: [{ type: 'supports', target }] });

test('envelopes and the claims of a report are not findings', () =>
  checkRule(
    harness({
      'reports/t/sources/s.json': { '@id': 'urn:mif:source:s', extensions: { harness: { source: {} } } },
      'reports/t/report-finding.falsified.json': finding('r', 'cost'),
    }),
  ));

test("a finding is held to the workspace's schemas, across their files, where it is trusted", async () => {
  const folder = await checkRule({
    'harness.config.json': CONFIG,
    [GOAL]: goal(['cost'], {
      $schema: '../../schemas/goal.schema.json',
      topic: '«goal/schema,goal/topic-mismatch|x»',
    }),
    'schemas/goal.schema.json': { properties: { topic: { $ref: 'base/parts/text.json' } } },
    'schemas/findings.schema.json': { allOf: [{ $ref: 'https://example.org/base.json' }] },
    'schemas/base/any-name.json': {
      $id: 'https://example.org/base.json',
      properties: { content: { $ref: './parts/text.json' } },
    },
    'schemas/base/parts/text.json': { $id: 'https://example.org/parts/text.json', minLength: 3 },
    [E]: finding('e', 'cost', { content: '«finding/schema|x»' }),
  });
  expect(await codesIn(folder, E, newWorkspace({ trusted: false }))).toEqual([]);
});

test('a link may cross topics, and dangles at an alias or the archive', async () => {
  const other = {
    'reports/u/goal.json': goal(['cost']),
    'reports/u/findings/x.json': finding('x', 'cost'),
    'reports/t/archive/z.json': finding('z', 'cost'),
  };
  await checkRule(harness({ ...other, [E]: finding('e', 'cost', linkTo(urn('x'))) }));
  await checkRule(
    harness({ ...other, [E]: finding('e', 'cost', linkTo('«finding/dangling-link|urn:mif:z»')) }),
  );
  const aliased = {
    'reports/t/findings/a.json': finding('a', 'cost', { aliases: [urn('old')] }),
    [E]: finding('e', 'cost', linkTo('«finding/dangling-link|urn:mif:old»')),
  };
  expect(await checkFix(harness(aliased), 'Change to')).toContain(`"target": "${urn('a')}"`);
});

test('Add Finding writes what the gates want, and names the script for the rest', async () => {
  const topic = new TestTopic({
    'reports/t/ontology-map.json': [{ finding_id: 'urn:mif:z' }],
    'reports/t/README.md': '',
  });
  for (const url of ['htps:/example.org', 'https:/example.org', 'file:///x'])
    await expect(topic.run('addFinding', { ...NEW, url })).rejects.toThrow('not a web address');
  const { result, warnings } = await topic.done('addFinding', NEW);
  expect(topic.json('reports/t/findings/finding-cost-rent-is-flat.json')).toMatchObject({
    '@id': 'urn:mif:concept:harness/t:cost-rent-is-flat',
    namespace: 'harness/t',
    temporal: { validFrom: '2026-06-01T12:00:00Z' },
    citations: [{ url: 'https://example.org/%C3%A9', accessed: '2026-06-01' }],
  });
  expect([topic.json('reports/t/ontology-map.json').map((row) => row.finding_id), warnings]).toEqual([
    [result.id, 'urn:mif:z'],
    [expect.stringContaining('scripts/build-topic-readme.sh t')],
  ]);
  topic.write({ 'scripts/mif-id.sh': '' });
  // From Python's uuid.uuid5.
  expect((await topic.run('addFinding', { ...NEW, title: 'X' })).id).toBe(
    'urn:mif:210f10f1-56cc-580a-a51d-7f1629520786',
  );
});

test('a weakened finding loses a step of trust, cites what is against it, and at the last step is quarantined', async () => {
  const topic = new TestTopic({
    [E]: finding('e', 'cost', {
      summary: 's'.repeat(500),
      provenance: { trustLevel: 'low_confidence', confidence: 0.5 },
    }),
  });
  const weaken = () =>
    topic.run('verify', {
      findings: ['e'],
      verdict: 'weakened',
      basis: 'b'.repeat(300),
      evidence: ['https://example.org/no'],
    });
  await weaken();
  expect(topic.json(E)).toMatchObject({
    provenance: { trustLevel: 'uncertain', confidence: 0.4 },
    summary: expect.stringMatching(/^s{339}… \[Falsification note: b{136}…\]$/),
    citations: [{}, { citationRole: 'refutes', url: 'https://example.org/no' }],
  });
  expect(topic.read(LOG)).toContain('"replaced":{"verdict":"survived","verdict_basis":"Checked."');
  expect((await weaken()).path).toBe(topic.path('reports/t/quarantine/e.json'));
});

test('a move says which links it breaks, and a new verdict brings a finding back from quarantine', async () => {
  const topic = new TestTopic({
    [E]: finding('e', 'cost', { relationships: [{ target: urn('a') }, { target: urn('d') }] }),
  });
  expect((await topic.run('archive', {}, { dryRun: true })).breaks).toEqual([
    { from: urn('e'), to: urn('d') },
  ]);
  expect(await topic.goalpost('verify', 'a', 'c', '--verdict', 'falsified', '--basis', 'No.')).toMatchObject({
    code: 0,
    err: expect.stringContaining('breaks the link from t/findings/e.json'),
  });
  await topic.run('verify', { findings: ['a'], verdict: 'survived', basis: 'Yes.' });
  expect(['findings/a', 'quarantine/c'].map((name) => topic.has(`reports/t/${name}.json`))).toEqual([
    true,
    true,
  ]);
});

test.each([
  ['addFinding', NEW],
  ['verify', { findings: ['a', 'b'], verdict: 'falsified', basis: 'No.' }],
  ['archive', {}],
  ['unarchive', { finding: 'z' }],
  ['judge', { check: 'known', met: true, basis: 'b' }],
  ['stamp', { findings: ['a'] }],
])('%s leaves the members file and the whole index true', async (operation, args) => {
  const topic = new TestTopic({
    [INDEX]: json({ '@type': 'ResearchIndex', count: 0, findings: [{ id: urn('c'), mine: 1 }] }).replaceAll(
      '\n',
      '\r\n',
    ),
    [membersPath(A)]: { version: A, members: [], excluded: [] },
    'reports/t/archive/z.json': finding('z', 'cost'),
  });
  await topic.run(operation, args);
  const { members, stale } = await topic.run('status');
  const { count, findings } = topic.json(INDEX);
  expect([topic.json(membersPath(A)), count]).toMatchObject([
    { members, stale },
    TestTopic.namesIn(topic.path('reports/t/findings')).length,
  ]);
  expect(findings.filter((row) => row.goal_versions.includes(A)).map(({ id }) => id)).toEqual(members);
  expect(JSON.stringify(findings.find(({ id }) => id === urn('c')))).toBe(
    `{"id":"urn:mif:c","title":"Title of c","namespace":null,"dimension":"risk","tags":[],"verdict":"survived","citations":1,"goal_versions":["${A}"],"stale_in":[],"mine":1}`,
  );
  expect(topic.read(INDEX)).not.toMatch(/[^\r]\n/);
});

test.each([
  [{}, '/start --topic t'],
  [{ ...RAN, [GOAL]: goal(['cost', 'law']) }, '/start --topic t --update'],
  [RAN, '/falsify --topic t'],
])(
  'the line for Claude Code fits the topic, and its stale findings can be opened to the gate',
  async (files, line) => {
    const topic = new TestTopic(files);
    expect(await topic.run('update')).toMatchObject({ harness_command: line, to_regate: [urn('b')] });
    expect(await topic.run('update', { regate: true })).toMatchObject({ stale: [urn('b')], to_regate: [] });
    expect([
      topic.read('reports/t/findings/b.json').includes('attempted_at'),
      topic.read(LOG).includes(OLD),
    ]).toEqual([false, true]);
  },
);

test('a finding that appeared after a version was minted gets a hint, and a stamp once', async () => {
  const topic = new TestTopic();
  const { version } = await topic.reshape({ drop: ['risk'] });
  topic.write({ [E]: finding('e', 'cost') });
  expect((await codesIn(topic)).filter((code) => code === 'finding/no-origin')).toHaveLength(1);
  expect([await topic.run('stamp', { findings: ['e'] }), await codesIn(topic)]).toEqual([
    { version, stamped: [urn('e')] },
    [],
  ]);
  await expect(topic.run('stamp', { findings: ['e'], under: A })).rejects.toThrow('written once');
});

test('topics says what is due in each, and a topic must be named where there are two', async () => {
  const topic = new TestTopic({ 'reports/u/goal.json': goal(['law']) });
  expect((await topic.goalpost('topics')).out).toBe(
    `t  ${A}  unknown  1 to re-verify\nu  ${idOf(goal(['law']))}  unknown  to research: law\n`,
  );
  expect(await topic.goalpost('status')).toMatchObject({
    code: 2,
    err: expect.stringContaining('Name one of these: t, u'),
  });
});
