import { renameSync, symlinkSync } from 'node:fs';
import { NODE_HOST } from '../../server/src/base/host/host';
import { expect, test } from 'vitest';
import { finding, goal, item, plan } from '../support/documents.mjs';
import { codesIn, GOAL, idOf, newWorkspace, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const BROKEN = {
  'a, b/p.json':
    '{"decision":"apply","rationale":"😀","root":"",\r\n"work":[' + JSON.stringify(item('a')) + ']}',
};
const MESSAGE = 'Remove "root": the final outcome is inferred, and here it is "a".';

test('JSON output lists each goal and plan, counting from 1', async () => {
  const result = await new Folder(BROKEN).goalpost('lint', '--format', 'json');
  const diagnostic = {
    code: 'plan/authored-root',
    severity: 'error',
    message: MESSAGE,
    line: 1,
    column: 38,
    endLine: 1,
    endColumn: 44,
  };
  expect([result.code, result.json()]).toEqual([
    1,
    {
      files: [
        {
          path: 'a, b/p.json',
          kind: 'plan',
          id: expect.stringMatching(/^gv-/),
          root: 'a',
          diagnostics: [diagnostic],
        },
      ],
    },
  ]);
});

test('text output frames the token, with no colour in a pipe', async () => {
  expect((await new Folder(BROKEN).goalpost('lint')).out).toBe(`a, b/p.json:1:38 error plan/authored-root
  ${MESSAGE}
  1 | {"decision":"apply","rationale":"😀","root":"",
    | ${' '.repeat(37)}^^^^^^
  fix: Remove "root"

`);
});

test('GitHub annotations and SARIF', async () => {
  const folder = new Folder(BROKEN);
  expect((await folder.goalpost('lint', '--format', 'github')).out).toBe(
    `::error file=a%2C b/p.json,line=1,endLine=1,col=38,endColumn=44,title=plan/authored-root::${MESSAGE}\n`,
  );
  const { version, runs } = (await folder.goalpost('lint', '--format', 'sarif')).json();
  const [{ ruleIndex, level, locations }] = runs[0].results;
  expect([version, runs[0].tool.driver.rules[ruleIndex].id, level]).toEqual([
    '2.1.0',
    'plan/authored-root',
    'error',
  ]);
  expect(locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'a%2C%20b/p.json' },
    region: { startLine: 1, startColumn: 38, endLine: 1, endColumn: 44 },
  });
});

test('only --strict fails on a warning, and --active names work outside the plan', async () => {
  const folder = new Folder({ 'p.json': plan([item('a', ['x', 'y', 'y'])]) });
  const codes = [[], ['--active', 'x,y'], ['--active', 'x,y', '--strict']].map(
    async (args) => (await folder.goalpost('lint', ...args)).code,
  );
  expect(await Promise.all(codes)).toEqual([1, 0, 1]);
});

test('hash prints ids and nothing else', async () => {
  expect(await new TestTopic().goalpost('hash', GOAL, GOAL)).toMatchObject({
    code: 0,
    err: '',
    out: `${idOf(goal())}\n`.repeat(2),
  });
});

test.each([
  ['over 8 MiB', () => `{"goal_statement":"${'x'.repeat(200 * 2 ** 20)}"}`],
  ['deeper than 100', () => `{"goal_statement":${'['.repeat(8_000_000)}`],
])('a file %s is refused under a 128 MiB heap', async (words, text) => {
  const result = await new TestTopic({ [GOAL]: text() }).goalpost('lint', '--format', 'json', {
    node: ['--max-old-space-size=128'],
  });
  expect([result.code, result.json().files[0].diagnostics]).toMatchObject([
    1,
    [{ code: 'json/limit', message: expect.stringContaining(words) }],
  ]);
});

test('terminal escapes in files never reach the terminal', async () => {
  const nasty = '\x1b]0;owned\x07\x9b31m\u202e';
  const topic = new TestTopic({
    'reports/t/findings/b.json': finding('b', 'cost', { at: nasty, title: nasty }),
    [`${nasty}.json`]: plan([{ ...item('a', [nasty]), title: nasty }]),
  });
  await topic.reshape({ drop: ['risk'], rationale: nasty, alias: nasty });
  for (const args of [
    ['lint'],
    ['lint', '--format', 'github'],
    ['status', 't'],
    ['log', 't'],
    ['why', 't', 'b'],
    ['diff', 't'],
    ['plan', 'graph', `${nasty}.json`],
  ]) {
    const { out, err } = await topic.goalpost(...args);
    expect(out, args.join(' ')).toContain('owned');
    expect(out + err).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
});

const A = 'reports/t/findings/a.json';
const FIRST = idOf(goal());

test.each([
  ['a reshape', (topic) => topic.reshape({ add: ['law'] }), []],
  ['archiving a finding', (topic) => (topic.copy(A, 'reports/t/archive/a.json'), topic.remove(A)), []],
  ['a reformatted snapshot', (topic) => topic.edit(snapshotPath(FIRST), '  ', ' '), []],
  [
    'a changed snapshot',
    (topic) => topic.edit(snapshotPath(FIRST), '{', '{ "supersedes": null,'),
    ['history/snapshot-changed'],
  ],
  ['a removed snapshot', (topic) => topic.remove(snapshotPath(FIRST)), ['history/snapshot-changed']],
  [
    'a replaced version',
    (topic) => (topic.remove('reports/t/goals'), topic.write({ [GOAL]: goal(['law']) })),
    [
      'history/log-rewritten',
      'history/members-removed',
      'history/snapshot-changed',
      'history/snapshot-changed',
      'history/version-replaced',
    ],
  ],
  ['a rewritten origin', (topic) => topic.edit(A, FIRST, 'gv-000000000000'), ['history/origin-rewritten']],
  [
    'a rewritten origin in a renamed file',
    (topic) => (topic.edit(A, FIRST, 'gv-000000000000'), renameSync(topic.path(A), topic.path(`${A}.json`))),
    ['history/origin-rewritten'],
  ],
])('--since judges %s', async (_, change, expected) => {
  const topic = new TestTopic({ [A]: finding('a', 'cost', { under: FIRST }) });
  await topic.reshape({ drop: ['risk'] });
  topic.commit();
  await change(topic);
  const result = await topic.goalpost('lint', '--since', 'HEAD', '--format', 'json');
  const codes = result.json().files.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));
  expect([result.code, codes.filter((code) => code.startsWith('history/')).sort()]).toEqual([
    Math.min(1, expected.length),
    expected,
  ]);
});

test('--since refuses a ref that git does not know', async () => {
  const topic = new TestTopic();
  topic.commit();
  expect(await topic.goalpost('lint', '--since=--output=x')).toMatchObject({
    code: 1,
    err: expect.stringContaining('git knows no commit'),
  });
});

test.each([
  ['a goal with a Latin-1 byte', 'x/goal.json', Buffer.from(JSON.stringify(goal(['caf\xe9'])), 'latin1')],
  ['a plan in UTF-16', 'x/next.json', Buffer.from(`\ufeff${JSON.stringify(plan([item('a')]))}`, 'utf16le')],
])('%s is an error, in a folder that nothing else marks as ours', async (_, name, bytes) => {
  expect(await new Folder({ [name]: bytes }).goalpost('lint')).toMatchObject({
    code: 1,
    out: expect.stringContaining('UTF-8'),
  });
});

test('a folder that cannot be listed, and a goal.json that is gone, are errors', async () => {
  const topic = new TestTopic();
  const namesIn = (folder) => {
    if (folder.endsWith('findings')) throw Object.assign(new Error(), { code: 'EACCES' });
    return NODE_HOST.namesIn(folder);
  };
  expect(await codesIn(topic, '.', newWorkspace({ host: { ...NODE_HOST, namesIn } }))).toEqual([
    'lineage/unlisted',
  ]);
  await topic.run('snapshot');
  topic.remove(GOAL);
  expect(await topic.goalpost('lint')).toMatchObject({
    code: 1,
    out: expect.stringContaining('is missing'),
  });
});

test('links are followed, each place once', async () => {
  const topic = new TestTopic();
  const elsewhere = new Folder({ 'f/x.json': '{', 'y.json': '{' });
  topic.remove('reports/t/findings');
  symlinkSync(elsewhere.path('f'), topic.path('reports/t/findings'));
  symlinkSync(elsewhere.path('y.json'), elsewhere.path('f/y.json'));
  symlinkSync(topic.path('reports'), topic.path('again'));
  expect((await codesIn(topic)).filter((code) => code === 'json/syntax')).toHaveLength(2);
});
