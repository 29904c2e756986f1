import { expect, test } from 'vitest';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import { CONFIG, finding, goal, harness, json, lines, urn } from '../support/documents.mjs';
import { codesIn, GOAL, idOf, LOG, membersPath, newWorkspace, snapshotPath } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const A = idOf(goal());
const checks = (...list) => ({
  completion_condition: {
    summary: 'Done.',
    checks: list.map(([id, assertion = 'It is so.']) => ({ id, assertion })),
  },
});
const withGoal = (content, more) => harness({ [GOAL]: content, ...more });
const members = (more) => ({
  version: A,
  members: ['a', 'b', 'c'].map(urn),
  stale: [urn('b')],
  excluded: [],
  gap_dimensions: [],
  ...more,
});
const FINDING = 'reports/t/findings/e.json';

test('a valid topic has no errors or warnings', () => checkRule(harness({ [membersPath(A)]: members() })));

test('a misspelt key is one mistake', async () => {
  expect(
    await checkFix(withGoal(json(goal()).replace('"summary"', '"«goal/schema|sumary»"')), 'Change to'),
  ).toBe(json(goal()));
});

test('a missing key is added', async () => {
  const text = await checkFix(
    withGoal(`«goal/schema|{»\n\t"goal_statement": "x",\n\t"dimensions": ["cost"]\n}`),
    'Add',
  );
  expect(text).toBe(
    '{\n\t"goal_statement": "x",\n\t"dimensions": ["cost"],\n\t"completion_condition": {\n\t\t"summary": "",\n\t\t"checks": []\n\t}\n}',
  );
});

test("the harness's own schema wins, in a trusted workspace only", async () => {
  const files = withGoal(goal(['cost'], { $schema: '../../s.json', audience: 'all' }), {
    's.json': { required: ['audience'] },
  });
  const folder = await checkRule(files);
  expect(await codesIn(folder, GOAL, newWorkspace({ trusted: false }))).toEqual(['goal/schema']);
  await checkRule({
    ...files,
    's.json': { $ref: 'elsewhere.json' },
    [GOAL]: goal(['cost'], { $schema: '«goal/schema|../../s.json»' }),
  });
});

test('an edit in place is unminted, with or without a stamp', async () => {
  await checkRule(
    withGoal(goal(['cost'], { version: `«goal/unminted-change|${A}»` }), { [snapshotPath(A)]: goal() }),
  );
  await checkRule(
    withGoal(`«goal/unminted-change|{»${json(goal(['cost'])).slice(1)}`, { [snapshotPath(A)]: goal() }),
  );
});

test('findings alone show that a goal without records has moved', async () => {
  expect(
    await codesIn(new Folder(withGoal(goal(['cost']), { [FINDING]: finding('e', 'cost', { under: A }) }))),
  ).toContain('goal/unminted-change');
});

test('an unportable number is respelt', async () => {
  const text = json(goal(['cost'], { bound: { max_rounds: 3 } }));
  expect(await checkFix(withGoal(text.replace(': 3', ': «goal/unportable-hash|3.0»')), 'Write it as 3')).toBe(
    text,
  );
});

test('an undeclared dimension is corrected or declared', async () => {
  expect(await checkFix(withGoal(goal(['cost', '«goal/undeclared-dimension|riks»'])), 'Change to')).toBe(
    json(goal()),
  );
  expect(await checkFix(withGoal(goal(['«goal/undeclared-dimension|time»'])), 'Declare')).toBe(
    json({ ...CONFIG, dimensions: [...CONFIG.dimensions, 'time'] }),
  );
});

test('repeats are removed or renamed', async () => {
  expect(await checkFix(withGoal(goal(['cost', 'risk', '«goal/duplicate-dimension|cost»'])), 'Remove')).toBe(
    json(goal()),
  );
  expect(
    await checkFix(withGoal(goal(['cost'], checks(['x'], ['«goal/duplicate-check|x»', 'Other.']))), 'Rename'),
  ).toContain('"x-2"');
});

test('dropping a dimension shows the bound and the checks that it strands', async () => {
  const stamp = (content) => ({
    ...content,
    version: idOf(json(content).replace(/«[^|]*\||»/g, '')),
    supersedes: A,
  });
  const dropped = goal(
    ['cost'],
    checks(['«goal/orphaned-check|coverage_risk»'], ['brisk', 'There is little risk.']),
  );
  expect(
    await checkFix(withGoal(stamp(dropped), { [snapshotPath(A)]: goal() }), 'Remove the check'),
  ).not.toContain('coverage_risk');
  const bound = json(goal(['cost'], { bound: { min_dimensions_complete: 2 } }));
  expect(await checkFix(withGoal(bound.replace(': 2', ': «goal/unreachable-bound|2»')), 'Lower')).toBe(
    bound.replace(': 2', ': 1'),
  );
});

test('a step is not a fact', () =>
  checkRule(
    withGoal(
      goal(['cost'], checks(['a', '«goal/step-assertion|REVIEW the bills»'], ['b', 'Findings exist.'])),
    ),
  ));

test('the topic must be its folder, and in the config', async () => {
  expect(
    await checkFix(withGoal(goal(['cost'], { topic: '«goal/topic-mismatch|u»' })), 'Change to'),
  ).toContain('"topic": "t"');
  await checkRule(harness({ 'reports/u/goal.json': goal(['cost'], { topic: '«goal/topic-mismatch|u»' }) }));
});

test('a dimension with only a falsified finding is a gap', () =>
  checkRule(withGoal(goal(['cost', '«goal/gap|law»']))));

test('lineage faults', async () => {
  const B = idOf(goal(['cost']));
  await checkRule(
    harness({ [snapshotPath(A)]: `«lineage/snapshot-mismatch|{»${json(goal(['risk'])).slice(1)}` }),
  );
  await checkRule(
    withGoal(
      goal(['cost'], {
        version: `«lineage/unsaved-version|${B}»`,
        supersedes: `«lineage/missing-version|${A}»`,
      }),
    ),
  );
  await checkRule(withGoal(goal(['cost'], { version: B, supersedes: `«lineage/malformed|${B}»` })));
  const folder = await checkRule(
    withGoal(goal(['cost'], { version: `«lineage/malformed|${B}»` }), {
      [LOG]: `${lines({ format: 1, event: 'minted', version: B })}{"format"`,
    }),
  );
  expect(folder.messages).toContain('line 2');
});

test('members files', async () => {
  await checkRule(harness({ [membersPath(A)]: members({ version: '«members/schema|gv-000000000000»' }) }));
  await checkRule(harness({ [membersPath(A)]: '«json/syntax,members/schema|<<<<<<< HEAD»\n{}' }));
  await checkRule(
    harness({
      [membersPath(A)]: json(members({ stale: [] })).replace('"stale"', '"«members/out-of-date|stale»"'),
    }),
  );
  const setAside = {
    'reports/t/archive/x.json': finding('x', 'law'),
    'reports/t/quarantine/y.json': finding('new', 'law', { aliases: [urn('y')] }),
  };
  await checkRule(
    harness({
      ...setAside,
      [membersPath(A)]: members({ excluded: [urn('x'), urn('y'), '«members/unknown-finding|urn:mif:z»'] }),
    }),
  );
});

test('findings', async () => {
  await checkRule(
    harness({ [FINDING]: '«finding/invalid,finding/invalid|{»}', 'reports/t/findings/.staging.json': '{' }),
  );
  expect(
    await checkFix(
      harness({ [FINDING]: finding('e', 'cost', { verdict: '«finding/invalid|Survived»' }) }),
      'Change to',
    ),
  ).toBe(json(finding('e', 'cost')));
  for (const typed of ['Cost', 'cost ', 'ｃｏｓｔ'])
    expect(
      await checkFix(harness({ [FINDING]: finding('e', `«finding/invalid|${typed}»`) }), 'Change to'),
    ).toBe(json(finding('e', 'cost')));
  const twin = finding('a', 'cost', { '@id': '«finding/duplicate-id|urn:mif:a»' });
  await checkRule(harness({ [FINDING]: twin, 'reports/t/findings/a.json': twin }));
  await checkRule(
    harness({ 'reports/t/e.json': finding('e', 'cost', { '@id': '«finding/misplaced|urn:mif:e»' }) }),
  );
});

test.each([
  ['1970-01-01T00:00:00Z', '1970'],
  ['2027-01-01T00:00:00Z', 'future'],
  ['2026-02-30', 'real YYYY-MM-DD'],
  ['03/04/2026', '2026-04-03 or 2026-03-04'],
  ['2026/5/20 08:00', 'mean 2026-05-20.'],
  ['20260520T080000Z', 'mean 2026-05-20.'],
  ['May 20, 2026', 'mean 2026-05-20.'],
  ['20.05.2026', 'mean 2026-05-20.'],
])('the date %s', async (at, words) => {
  expect(
    (await checkRule(harness({ [FINDING]: finding('e', 'cost', { at: `«finding/bad-date|${at}»` }) })))
      .messages,
  ).toContain(words);
});

test('only the config keys that are read are checked', () =>
  checkRule(
    harness({
      'harness.config.json': { ...CONFIG, site: 1, freshness: { default_days: '«config/invalid|90»' } },
    }),
  ));
