import { expect, test } from 'vitest';
import { JsonDocument } from '../../server/src/base/json/document';
import { ruleContextOf } from '../../server/src/engine/contexts';
import { diagnose } from '../../server/src/core/diagnose';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import { CONFIG, goal, item, json, plan } from '../support/documents.mjs';
import { codesIn, newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const text = JSON.stringify(goal());
const withStart = (start) => ({ 'goal.json': text.replace('{', `{${start}`) });

test('a comment and a trailing comma are named and removed', async () => {
  expect(await checkFix(withStart('«json/syntax|/* why */»'), 'comment')).toBe(text);
  expect(await checkFix({ 'goal.json': text.replace('"risk"', '"risk"«json/syntax|,»') }, 'comma')).toBe(
    text,
  );
});

test.each([
  ['curly quote', '«json/syntax|“topic”»: "t",'],
  ['single quote', `«json/syntax|'topic'»: "t",`],
  ['merge conflict', '\n«json/syntax|<<<<<<< HEAD»\n"topic": "a",\n=======\n"topic": "b",\n>>>>>>> other\n'],
  ['U+00A0', '«json/syntax|\u00a0»'],
  ['raw tab', '"topic": "«json/syntax|a\tb»",'],
  ['backslash', '"topic": "«json/syntax|C:\\work»",'],
])('names a %s', async (cause, start) => {
  expect((await checkRule(withStart(start))).messages).toContain(cause);
});

test.each(['utf16le', 'latin1'])('a goal saved as %s is refused as not UTF-8', async (encoding) => {
  const folder = new Folder({
    'goal.json': Buffer.from(
      `${encoding === 'latin1' ? '' : '\ufeff'}${json(goal(['cost'], { goal_statement: 'Café' }))}`,
      encoding,
    ),
  });
  expect((await folder.goalpost('lint', 'goal.json')).out).toContain('not UTF-8');
});

test('a repeated key is reported where it is ignored', async () => {
  expect(await checkFix(withStart('"«json/duplicate-key|dimensions»":[],'), 'Remove')).toBe(text);
});

test('a byte order mark is a warning', () =>
  checkRule({ 'goal.json': `\ufeff«json/bom|{»${text.slice(1)}` }));

test('nesting stops at 100', async () => {
  const nested = (depth) => new Folder(withStart(`"x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)},`));
  expect(await codesIn(nested(100))).toEqual(['goal/schema', 'goal/gap', 'goal/gap']);
  expect(await codesIn(nested(101))).toEqual(['json/limit']);
});

test('files that only share a name or a key get nothing', async () => {
  const folder = await checkRule({
    'harness.config.json': CONFIG,
    'robot/goal.json': { dimensions: [3, 4], $schema: 'goal.schema.json' },
    'robot/goal.schema.json': { properties: goal() },
    'robot/findings/x.json': '{ broken',
    'terraform/plan.json': { format_version: '1.2', planned_values: {} },
    'loop/proposal.json': { decision: 'complete', rationale: 'Done', steps: [] },
    'waypoints/plan.json': '[{"x": 1},]',
    'other/harness.config.json': '{ "tests": [1,] }',
  });
  expect(
    (await folder.goalpost('lint', 'robot/goal.json', 'waypoints/plan.json', '--format', 'json')).json(),
  ).toEqual({ files: [] });
});

test('a half-typed file is still recognised', async () => {
  expect(
    await codesIn(
      new Folder({ 'a.json': json(goal()).slice(0, -30), 'b.json': json(plan([item('a')])).slice(0, -30) }),
    ),
  ).toEqual(['json/syntax', 'json/syntax']);
});

test('a rule that throws becomes an error', () => {
  const subject = ruleContextOf(newWorkspace(), 'untitled:1', new JsonDocument(text), 'goal');
  const broken = { code: 'x/y', kinds: 'all', check: () => null.length };
  expect(diagnose(subject, [broken])).toMatchObject([
    { code: 'goalpost/internal', severity: 'error', message: expect.stringContaining('x/y') },
  ]);
});

test('10,000 mistakes give a list that says it is capped', async () => {
  const keys = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`k${n}`, n]));
  const codes = await codesIn(new Folder({ 'goal.json': goal(['cost'], keys) }));
  expect(codes).toEqual(['goalpost/capped', 'goal/gap', ...Array(100).fill('goal/schema')]);
});

test('__proto__ and constructor are ordinary keys', async () => {
  await checkRule(withStart('"«goal/schema|__proto__»":{"topic":1},"«goal/schema|constructor»":1,'));
  await checkRule({
    'p.json': plan([item('constructor'), item('b', ['constructor', '«plan/unknown-dependency|__proto__»'])]),
  });
});

test('committed severities apply, and are themselves checked', async () => {
  const folder = await checkRule({
    'goalpost.config.json': {
      rules: { 'goal/duplicate-dimension': 'off', 'goal/gap': 'error', '«config/invalid|goal/gapp»': 'off' },
    },
    'goal.json': goal(['«goal/gap|cost»', 'cost']),
  });
  expect(folder.found.map(({ severity }) => severity)).toEqual(['error', 'error']);
});
