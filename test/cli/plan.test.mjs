import { expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import { newWorkspace } from '../support/engine.mjs';
import { APPLIED, governor, item, plan, POLICY, proposalPath } from '../support/documents.mjs';
import { Folder } from '../support/folder.mjs';

test('plan fix repairs order, root and outcomes in one step, and then has nothing to do', async () => {
  const folder = new Folder({ 'p.json': plan([item('c'), item('b', ['a']), item('a')], { root: 'a' }) });
  expect((await folder.goalpost('plan', 'fix', 'p.json')).code).toBe(0);
  expect(folder.json('p.json')).toEqual(plan([item('c'), item('a'), item('b', ['a', 'c'])]));
  expect((await folder.goalpost('plan', 'fix', 'p.json')).out).toContain('Nothing to repair');
});

test('plan fix does not guess at a backwards graph, leaves a cycle to a person, and leaves history alone', async () => {
  const folder = new Folder({
    ...governor(),
    'replanning.json': POLICY,
    'back.json': plan([item('a', ['b'], 'step'), item('b')]),
    'loop.json': plan([item('a', ['a'])]),
  });
  const before = folder.contents();
  for (const [file, words] of [
    ['back.json', '--reverse'],
    ['loop.json', 'plan/cycle'],
    [proposalPath(APPLIED), 'history'],
  ])
    expect(await folder.goalpost('plan', 'fix', file)).toMatchObject({
      code: 1,
      err: expect.stringContaining(words),
    });
  expect(folder.contents()).toEqual(before);
  await folder.goalpost('plan', 'fix', 'back.json', '--reverse');
  expect(folder.json('back.json')).toEqual(plan([item('a', [], 'step'), item('b', ['a'])]));
});

test.each([
  ['mermaid', 'n1["b<br/>#34;#93; #60;b#62;#38;<br/>★ final outcome"]'],
  ['dot', String.raw`n1 [label="b\n\"] <b>&amp;\n★ final outcome", penwidth=3]`],
  ['svg', '>&#34;] &#60;b&#62;&#38;</text>'],
])('in %s a title stays text', async (format, expected) => {
  const folder = new Folder({ 'p.json': plan([item('a'), { ...item('b', ['a']), title: '"] <b>&' }]) });
  const { out } = await folder.goalpost('plan', 'graph', 'p.json', '--format', format);
  expect(out).toContain(expected);
  expect(out).toContain('Arrows point from an item to what it needs.');
});

test('a new plan is valid, and shares its id with its stored form', async () => {
  const folder = new Folder({ 'replanning.json': POLICY });
  await folder.goalpost('plan', 'new', 'p.json');
  folder.write({
    'proposal.json': (await folder.goalpost('plan', 'materialize', 'p.json', '--plan-id', APPLIED)).out,
  });
  const [draft, stored] = (await folder.goalpost('lint', '--format', 'json')).json().files;
  expect([draft.diagnostics, stored.diagnostics, stored.id, folder.json('proposal.json').root]).toEqual([
    [],
    [],
    draft.id,
    'deliver',
  ]);
});

test('a graph with many items side by side is drawn on its side', async () => {
  const keys = Array.from({ length: 24 }, (_, n) => `step-${n}`);
  const folder = new Folder({ 'p.json': plan([...keys.map((key) => item(key)), item('end', keys)]) });
  const { out } = await folder.goalpost('plan', 'graph', 'p.json', '--format', 'svg');
  const lefts = [...out.matchAll(/translate\(([\d.]+) /g)].map(([, left]) => Number(left));
  expect(new Set(lefts.slice(0, 24)).size).toBe(1);
  expect(lefts[24]).toBeGreaterThan(lefts[0]);
});

test('every format draws the same arrows, and only a dense graph hides any', async () => {
  const keysUpTo = (end) => Array.from({ length: end }, (_, at) => `k${at}`);
  const arrowsIn = async (items, allArrows) => {
    const folder = new Folder({
      'a.plan.json': plan(keysUpTo(items).map((key, at) => item(key, keysUpTo(at)))),
    });
    const counts = Object.entries({ dot: / -> /g, mermaid: / --> /g, svg: /class="edge/g }).map(
      async ([format, arrow]) => {
        const { result } = await run(newWorkspace(), 'planGraph', {
          file: folder.path('a.plan.json'),
          format,
          allArrows,
        });
        return result.drawing.match(arrow).length;
      },
    );
    return Promise.all(counts);
  };

  expect([await arrowsIn(11, false), await arrowsIn(11, true), await arrowsIn(10, false)]).toEqual([
    [10, 10, 10],
    [55, 55, 55],
    [45, 45, 45],
  ]);
});
