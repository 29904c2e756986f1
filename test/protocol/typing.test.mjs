// What an editor gets while a file is open and being typed in.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  APPLIED,
  CONFIG,
  finding,
  goal,
  governor,
  item,
  json,
  plan,
  POLICY,
  proposalPath,
  PROPOSED,
} from '../support/documents.mjs';
import { GOAL, idOf, membersPath, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';

const labels = async (client, path, text) =>
  (await client.askAt('completion', path, text)).items.map(({ label }) => label);

test('diagnostics follow the unsaved text, and an edit in the config refreshes the goal', async () => {
  const topic = new TestTopic();
  const client = await serve(topic, [GOAL, 'harness.config.json']);
  const path = topic.path(GOAL);
  await expect.poll(() => client.codes(path)).toEqual([]);
  await client.type(topic.path('harness.config.json'), '"risk"', '"rusk"');
  await expect.poll(() => client.codes(path)).toEqual(['goal/undeclared-dimension']);
  await client.close(topic.path('harness.config.json'));
  await expect.poll(() => client.codes(path)).toEqual([]);
  expect(topic.json('harness.config.json')).toEqual(CONFIG);
});

test('a client that pulls is not also pushed to, and is told when to pull again', async () => {
  const topic = new TestTopic();
  const capabilities = {
    textDocument: { diagnostic: {} },
    workspace: { diagnostics: { refreshSupport: true } },
  };
  const client = await serve(topic, [GOAL], { capabilities });
  const pull = async () => (await client.ask('diagnostic', topic.path(GOAL))).items;
  expect(await pull()).toEqual([]);
  client.received.length = 0;
  topic.remove('reports/t/findings/c.json');
  await expect
    .poll(() => client.received.map(({ method }) => method))
    .toContain('workspace/diagnostic/refresh');
  const [{ code, codeDescription }] = await pull();
  expect([code, client.pushed.size]).toEqual(['goal/gap', 0]);
  expect(readFileSync(new URL(codeDescription.href), 'utf8')).toContain('# goal/gap');
});

test('lenses give the id, the counts and each dimension, and hold still while the JSON is broken', async () => {
  const topic = new TestTopic();
  const client = await serve(topic, [GOAL]);
  const path = topic.path(GOAL);
  const titles = [
    idOf(goal()),
    'current',
    '2 carry · 1 re-verify · 0 gap',
    'Reshape',
    'Update',
    '? unknown 0/1',
    'Prove',
    '? not judged',
    'Judge',
    'cost: 2 members, 1 stale',
    'risk: 1 member',
  ];
  await expect.poll(() => client.lenses(path)).toEqual(titles);
  await client.type(path, '"dimensions"', '"half\n"dimensions"');
  expect(await client.lenses(path)).toEqual(titles);
  expect((await client.ask('codeLens', path)).map(({ range }) => range.start.line)).toEqual([
    0, 0, 0, 0, 0, 0, 0, 10, 10, 4, 5,
  ]);
  await expect.poll(() => client.codes(path)).toEqual(['json/syntax']);
});

test('hover explains a finding in every version, a version, and a dimension', async () => {
  const topic = new TestTopic({
    'reports/t/findings/c.json': finding('c', 'risk', {
      types: ['paper', 'website'],
      under: idOf(goal()),
      aliases: ['urn:mif:old'],
    }),
  });
  const { version, supersedes } = await topic.reshape({ drop: ['risk'], alias: 'lean' });
  topic.write({ 'reports/t/notes.md': `See urn:mif:old, from ${supersedes}.` });
  const client = await serve(topic, [
    GOAL,
    'reports/t/notes.md',
    snapshotPath(supersedes),
    'reports/t/findings/c.json',
  ]);
  const notes = topic.path('reports/t/notes.md');
  await expect
    .poll(() => client.hover(notes, 'urn:mif:old'))
    .toBe(
      [
        '**Title of c**',
        `risk · survived · gathered under \`${supersedes}\``,
        'Goes stale on 2026-06-19: 30 days after 2026-05-20, set by its website citation',
        `| Version | Membership |\n| :-- | :-- |\n| \`${version}\` lean (current)&emsp; | ✗ out: lacks the risk dimension |\n| \`${supersedes}\`&emsp; | ✓ in: has risk; fresh |`,
      ].join('\n\n'),
    );
  expect(await client.hover(notes, supersedes)).toContain(
    `superseded by \`${version}\` lean\n\n2 carry · 1 re-verify · 0 gap`,
  );
  expect(await client.hover(topic.path(GOAL), version)).toContain('Because.\n\n- dimensions: removed risk');
  expect(await client.hover(topic.path(GOAL), '"cost"')).toContain('2 members, 1 stale');
  expect(await client.hover(topic.path(GOAL), '"goal_statement"')).toContain('decision');
  expect(await client.lenses(topic.path(snapshotPath(supersedes)))).toContain(
    'immutable snapshot, superseded',
  );
  expect(await client.lenses(topic.path('reports/t/findings/c.json'))).toEqual([
    `gathered under ${supersedes}`,
    `serves ${supersedes}, not the current one`,
    'goes stale on 2026-06-19',
  ]);

  expect((await client.askAt('definition', notes, 'urn:mif:old')).uri).toBe(
    uriOf(topic.path('reports/t/findings/c.json')),
  );
  expect((await client.askAt('definition', topic.path(GOAL), '"lean')).uri).toBe(
    uriOf(topic.path(snapshotPath(version))),
  );
  const places = async (text) =>
    new Set(
      (await client.askAt('references', notes, text, { context: {} })).map(({ uri }) =>
        uri.split('/').at(-1),
      ),
    );
  expect(await places('urn:mif:old')).toEqual(new Set(['c.json', 'notes.md']));
  expect(await places(supersedes)).toContain('lineage.jsonl');
});

test('Markdown, HTML and command links in a title stay text', async () => {
  const title = '[x](command:evil) <img src=x> **b** $(zap) https://example.org \x1b[31m';
  const topic = new TestTopic({ 'reports/t/findings/a.json': finding('a', 'cost', { title }) });
  const { version } = await topic.reshape({ drop: ['risk'], rationale: title, alias: '$(zap)' });
  const client = await serve(topic, [GOAL, membersPath(version)]);
  const escaped = String.raw`\[x\]\(command:evil\) \<img src=x\> \*\*b\*\* \$\(zap\) https:\//example.org ${'\ufffd'}\[31m`;
  await expect.poll(() => client.hover(topic.path(membersPath(version)), 'urn:mif:a')).toContain(escaped);
  expect(await client.hover(topic.path(GOAL), version)).toContain(escaped);
  expect(await client.lenses(topic.path(GOAL))).toContain('current ($\u200b(zap))');
});

test('completion offers keys, snippets, dimensions and versions', async () => {
  const topic = new TestTopic();
  const { version, supersedes } = await topic.reshape({ drop: ['risk'] });
  const client = await serve(topic, [GOAL]);
  const path = topic.path(GOAL);
  expect(await labels(client, path, `"supersedes": "${supersedes}"`)).toEqual([version, supersedes]);
  await client.type(path, '"cost"', '"cost", ""');
  expect(await labels(client, path, ', ""')).toEqual(['risk', 'law']);
  await client.type(path, '"checks": [', '"checks": [  ');
  expect((await labels(client, path, '"checks": [ ')).join()).toMatch(/check/i);
  await client.type(path, '"dimensions"', '"":1, "dimensions"');
  expect(await labels(client, path, '  ""')).toEqual(expect.arrayContaining(['scope', 'bound']));
});

test("a plan's keys can be completed, followed, highlighted, renamed and outlined", async () => {
  const folder = new Folder({
    'replanning.json': POLICY,
    'p.json': plan([item('dig', [], 'step'), item('sow', ['dig'], 'step'), item('reap', ['sow', ''], '')]),
  });
  const client = await serve(folder, ['p.json']);
  const path = folder.path('p.json');
  expect(await labels(client, path, '        ""')).toEqual(['dig']);
  expect(await labels(client, path, '"template": ""')).toEqual(['deliver', 'step']);
  await client.change(path, [
    { text: json(plan([item('dig'), item('sow', ['dig']), item('reap', ['sow'])])) },
  ]);
  expect((await client.askAt('definition', path, '        "dig"')).range).toEqual(
    client.rangeOf(path, '"dig"'),
  );
  expect(await client.askAt('documentHighlight', path, '"dig"')).toHaveLength(2);
  expect(
    await client.askAt('references', path, '"dig"', { context: { includeDeclaration: false } }),
  ).toHaveLength(1);
  expect(await client.hover(path, '"sow"')).toContain('Needs: dig\n\nNeeded by: reap');
  expect(await client.ask('inlayHint', path)).toMatchObject([
    { label: '★ final outcome', position: client.rangeOf(path, '"reap"').end },
  ]);
  await expect(client.askAt('rename', path, '"dig"', { newName: 'sow' })).rejects.toThrow('already a key');
  await client.apply(await client.askAt('rename', path, '"dig"', { newName: 'plough' }));
  expect((await client.ask('documentSymbol', path)).map(({ name }) => name)).toEqual([
    'plough',
    'sow',
    'reap',
  ]);
  expect(JSON.parse(client.text(path)).work[1].dependencies).toEqual(['plough']);
  await client.type(path, '"work": [', '"work": [  ');
  expect((await labels(client, path, '"work": [ ')).join()).toMatch(/work item/i);
});

test('active work is explained and followed, and an applied plan shows states and takes no edits', async () => {
  const folder = new Folder(governor());
  folder.edit(proposalPath(APPLIED), '"root": "sow"', '"root": "dig"');
  const client = await serve(folder, [proposalPath(APPLIED), proposalPath(PROPOSED)]);
  const [applied, proposed] = [APPLIED, PROPOSED].map((id) => folder.path(proposalPath(id)));
  expect(await client.hover(proposed, `"${APPLIED}-dig"`)).toContain('Dig the bed\n\nState: succeeded');
  expect((await client.askAt('definition', proposed, `"${APPLIED}-dig"`)).uri).toBe(
    uriOf(folder.path(`.harnery/work/${APPLIED}-dig/intent.json`)),
  );
  expect(await client.hover(applied, '"key": "sow"')).toContain('State: blocked');
  await expect.poll(() => client.codes(applied)).toEqual(['plan/root-mismatch']);
  expect(
    await client.ask('codeAction', applied, { range: client.rangeOf(applied, '"dig"'), context: {} }),
  ).toEqual([]);
  await expect(client.askAt('rename', applied, '"key": "sow"', { newName: 'x' })).rejects.toThrow('applied');
});

test('with CRLF and emoji before it, an error is placed and fixed exactly', async () => {
  const text =
    '{\r\n\t"decision": "apply", "rationale": "😀😀", "root": "a",\r\n\t"work": [' +
    JSON.stringify(item('a')) +
    ']\r\n}\r\n';
  const folder = new Folder({ 'p.json': text });
  const client = await serve(folder, ['p.json']);
  const path = folder.path('p.json');
  const range = { start: { line: 1, character: 43 }, end: { line: 1, character: 49 } };
  await expect.poll(() => client.pushed.get(uriOf(path))).toMatchObject([{ range }]);
  await client.apply((await client.ask('codeAction', path, { range, context: {} }))[0].edit);
  expect(client.text(path)).toBe(text.replace('"root": "a",\r\n\t', ''));
});

test('a 5,000-item plan gets a capped list, and its other features still answer', async () => {
  const folder = new Folder({
    'p.json': plan(Array.from({ length: 5000 }, (_, n) => item(`k${n}`, n % 2 ? [`gone${n}`] : []))),
  });
  const client = await serve(folder, ['p.json']);
  const path = folder.path('p.json');
  await expect.poll(() => client.codes(path)).toContain('goalpost/capped');
  expect(client.codes(path).length).toBeLessThan(250);
  expect(await client.hover(path, '"k4999"')).toContain('gone4999');
  const { result } = await client.request('goalpost/run', { operation: 'planGraph', args: { file: path } });
  expect(result.graph.summary).toContain('only the first 100 items');
});

test('reshape and update work with standard messages alone', async () => {
  const topic = new TestTopic();
  const client = await serve(topic, [GOAL], { capabilities: { workspace: { applyEdit: true } } });
  const path = topic.path(GOAL);
  const click = async (title) =>
    client.request(
      'workspace/executeCommand',
      (await client.ask('codeLens', path)).find(({ command }) => command.title === title).command,
    );
  await client.type(path, '"risk"', '"law"');
  const before = topic.contents();
  expect([await click('Reshape'), topic.contents()]).toEqual([null, before]);

  client.handlers = {
    'window/showMessageRequest': ({ actions }) => actions[0],
    'workspace/applyEdit': ({ edit }) => client.apply(edit),
  };
  await client.type(path, '"dimensions"', '"revision": { "rationale": "Typed." }, "dimensions"');
  expect(await click('Reshape')).toMatchObject({ version: idOf(goal(['cost', 'law'])) });
  expect([topic.read(GOAL), topic.json(GOAL).revision.rationale]).toEqual([client.text(path), 'Typed.']);
  expect(await click('Update')).toMatchObject({ gap_dimensions: ['law'] });
});
