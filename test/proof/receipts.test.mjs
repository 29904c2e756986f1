import { createHash } from 'node:crypto';
import { basename, join, relative } from 'node:path';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { checking, finding, NOW, urn } from '../support/documents.mjs';
import { codesIn, GOAL, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder, GIT_IDENTITY } from '../support/folder.mjs';
import { serve } from '../support/server.mjs';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const GOALS = checking({ some: 'goalpost count --dimension cost prints >= 3', sure: undefined });

async function proved() {
  const topic = new TestTopic({ [GOAL]: GOALS });
  const { receipt, version } = await topic.run('prove');
  return { topic, version, name: relative(topic.root, receipt) };
}

test('a receipt is an in-toto statement named by its hash, and records an unmet verdict too', async () => {
  const topic = new TestTopic({ [GOAL]: GOALS });
  await topic.run('exclude', { findings: ['c'], reason: 'Elsewhere.' });
  topic.commit();
  const { receipt, version } = await topic.run('prove');
  const text = topic.read(relative(topic.root, receipt));
  expect(basename(receipt)).toBe(`proof-${version}-${sha256(text).slice(0, 12)}.json`);
  expect(JSON.parse(text)).toMatchObject({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [`goals/goal-${version}.json`, 'findings/a.json', 'findings/b.json'].map((name) => ({
      name,
      digest: { sha256: sha256(topic.read(`reports/t/${name}`)) },
    })),
    predicateType: 'urn:goalpost:proof:1',
    predicate: {
      verdict: 'unmet',
      git: { commit: topic.git('rev-parse', 'HEAD').trim(), clean: true },
      exclusions: [{ id: urn('c'), reason: 'Elsewhere.' }],
    },
  });
  expect((await topic.run('prove')).receipt).toBe(receipt);
  await topic.run('judge', { check: 'sure', met: true, basis: 'b' });
  const later = await topic.run('prove');
  expect((await topic.run('log')).versions[0].proof).toMatchObject({
    verdict: 'unmet',
    receipt: later.receipt,
    met: 1,
    checks: 2,
  });
});

test('a receipt names the commit that someone made of the same code while its checks ran', async () => {
  const commit = `git ${GIT_IDENTITY.join(' ')} commit -qam Work`;
  const folder = new Folder({ 'task/goal.json': checking({ built: `${commit} exits 0` }), 'code.js': 'old' });
  folder.commit();
  folder.write({ 'code.js': 'new' });

  const { receipt } = (await folder.goalpost('prove', 'task', '--run', '--format', 'json')).json();
  expect(JSON.parse(folder.read(relative(folder.root, receipt))).predicate).toMatchObject({
    verdict: 'met',
    git: { commit: folder.git('rev-parse', 'HEAD').trim(), clean: true },
  });
});

test('a receipt, read back, says what each check required, and counts no findings where a task has none', async () => {
  const folder = new Folder({ 'task/goal.json': checking({ built: 'true exits 0', read: 'It was read.' }) });
  await folder.goalpost('prove', 'task', '--run');
  const { out } = await folder.goalpost('audit', 'task');
  expect(out).toContain(`Proved ${NOW}. The receipt is intact.`);
  expect(out.match(/\$ .*/g)).toEqual(['$ true exits 0']);
});

test('audit survives a reshape and other line ends, and names what has changed since', async () => {
  const { topic, version } = await proved();
  await topic.reshape({ drop: ['risk'] });
  for (const [name, text] of Object.entries(topic.contents()))
    topic.write({ [name]: text.replaceAll('\n', '\r\n') });
  expect(await topic.run('audit', { version })).toMatchObject({
    intact: true,
    changed: [],
    archived: [],
    missing: [],
  });
  await topic.run('retire', { version });
  await topic.run('archive');
  topic.edit('reports/t/findings/a.json', 'Title', 'Name');
  expect((await topic.goalpost('audit', 't', version)).code).toBe(0);
  topic.remove('reports/t/findings/b.json');
  const result = await topic.goalpost('audit', 't', version, '--format', 'json');
  expect([result.code, result.json()]).toMatchObject([
    1,
    { changed: [urn('a')], archived: [urn('c')], missing: [urn('b')] },
  ]);
});

test.each([
  ['Prettier', (text) => format(text, { parser: 'json' })],
  ['tabs', (text) => JSON.stringify(JSON.parse(text), null, '\t')],
  ['one line and a byte order mark', (text) => `\ufeff${JSON.stringify(JSON.parse(text))}`],
])('white space is no damage and no change: %s', async (_, reformat) => {
  const topic = new TestTopic({
    [GOAL]: GOALS,
    'reports/t/findings/e.json': JSON.stringify(finding('e', 'cost'), null, 4),
  });
  const { receipt } = await topic.run('prove');
  topic.commit();
  const written = topic.read(relative(topic.root, receipt));
  for (const [name, text] of Object.entries(topic.contents())) topic.write({ [name]: await reformat(text) });

  expect(topic.read(relative(topic.root, receipt))).not.toBe(written);
  expect(await topic.run('audit')).toMatchObject({ intact: true, current: true, changed: [] });
  expect((await topic.goalpost('lint', '--since', 'HEAD')).code).toBe(0);
});

const renamed = (change) => (topic, name) => {
  const text = change(topic.read(name));
  topic.remove(name);
  topic.write({ [name.replace(/\w+\.json$/, `${sha256(text).slice(0, 12)}.json`)]: text });
};

test.each([
  ['edited', (topic, name) => topic.edit(name, 'unmet', 'met'), 'does not hash'],
  ['cut short', (topic, name) => topic.write({ [name]: '{' }), 'cannot be read'],
  ['given another verdict', renamed((text) => text.replace('"unmet"', '"met"')), 'verdict does not follow'],
  [
    'given another status',
    renamed((text) => text.replaceAll('"unmet"', '"met"')),
    'does not follow from its evidence',
  ],
  ['given an easier check', renamed((text) => text.replace('>= 3', '>= 4')), 'checks are not those'],
  ['left without its snapshot', (topic, _, version) => topic.remove(snapshotPath(version)), 'snapshot'],
])('a receipt that is %s is an error', async (_, forge, fault) => {
  const { topic, name, version } = await proved();
  forge(topic, name, version);
  expect(await codesIn(topic)).toContain('receipt/damaged');
  expect(await topic.done('audit')).toMatchObject({
    failed: true,
    result: { intact: false, fault: expect.stringContaining(fault) },
  });
  expect((await topic.run('log')).versions[0].proof).toBeNull();
});

test('counted checks follow the draft, and any editor can hover, complete and judge', async () => {
  const { topic, version } = await proved();
  const client = await serve(topic, [GOAL]);
  const path = topic.path(GOAL);
  await expect
    .poll(() => client.lenses(path))
    .toEqual(
      expect.arrayContaining([
        '✗ unmet 0/2',
        'Prove',
        'receipt: unmet 0/2 on 2026-06-01',
        '✗ 2 of 3',
        '? not judged',
      ]),
    );
  expect(await client.hover(path, '"some"')).toContain('- Title of a\n- Title of b');
  const judge = async () =>
    client.request(
      'workspace/executeCommand',
      (await client.ask('codeLens', path)).find(({ command }) => command.title === 'Judge').command,
    );
  const [, scratch] = /into (.*\.md)/.exec((await judge()).refused);
  await client.open(scratch, `As ${urn('a')} shows.`, 'markdown');
  client.handlers['window/showMessageRequest'] = ({ actions }) => actions[0];
  expect(await judge()).toMatchObject({ version, status: 'met' });
  expect(await client.hover(path, '"sure"')).toContain('- Title of a');
  await client.type(path, 'cost prints >= 3', 'cost --matching "OF A" prints >= 1'.replaceAll('"', "'"));
  expect(await client.lenses(path)).toContain('✓ 1 of 1');
  await client.type(path, '"checks": [', '"checks": [  ');
  const [first] = (await client.askAt('completion', path, '"checks": [ ')).items;
  expect(first.textEdit.newText).toMatch(/"goalpost count t --dimension cost prints >= 3" },$/);
});

test('the examples are sound: the research has a receipt, and the task is met', async () => {
  const folder = Folder.copyOf(join(ROOT, 'examples'));
  const now = ['--now', '2026-12-25'];
  expect((await folder.goalpost('lint', 'reports', 'software', ...now)).code).toBe(0);
  expect(
    (await folder.goalpost('audit', 'library-heating', 'listed-building', '--format', 'json', ...now)).json(),
  ).toMatchObject({ intact: true, verdict: 'met', changed: [] });
  expect((await folder.goalpost('checks', 'software', '--run', ...now)).code).toBe(0);
});
