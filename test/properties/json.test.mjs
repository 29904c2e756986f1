import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jq } from '../../scripts/tools/programs.mjs';
import { valueCompletions } from '../../server/src/engine/completion';
import { hoverAt } from '../../server/src/engine/places';
import { lensesOf } from '../../server/src/engine/lenses';
import { JsonDocument } from '../../server/src/base/json/document';
import { append, remove, reorder, set } from '../../server/src/base/json/edits';
import { applyEdits, difference } from '../../server/src/protocol/span';
import { ruleContextOf } from '../../server/src/engine/contexts';
import { diagnose } from '../../server/src/core/diagnose';
import {
  CONFIG,
  finding,
  goal,
  item,
  json,
  plan,
  POLICY,
  proposal,
  PROPOSED,
} from '../support/documents.mjs';
import { GOAL, idOf, membersPath, newWorkspace, TestTopic } from '../support/engine.mjs';

const words = fc.string({ unit: 'binary', maxLength: 8 });
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false),
    fc.integer(),
    words,
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(words, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  ),
}));
const layouts = fc.constantFrom(
  (value) => JSON.stringify(value),
  (value) => JSON.stringify(value, null, 2),
  (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n'),
  (value) => JSON.stringify(value, null, 1).replace(/\n */g, ' '),
);

test('ids agree with jq, however the goal is laid out', () => {
  const samples = fc
    .sample(fc.tuple(words, values, layouts), 400)
    .map(([text, scope, layout]) => layout(goal(['cost'], { goal_statement: text, scope, version: text })));
  const printed = execFileSync(jq(), ['-cS', 'del(.version, .supersedes, .revision)'], {
    input: samples.join('\n'),
    encoding: 'utf8',
  });
  expect(samples.map(idOf)).toEqual(
    printed
      .trimEnd()
      .split('\n')
      .map((line) => `gv-${createHash('sha256').update(line).digest('hex').slice(0, 12)}`),
  );
});

test('U+007F is escaped in the id, as jq escapes it', () => {
  const digest = createHash('sha256')
    .update(String.raw`{"dimensions":["a\u007f"]}`)
    .digest('hex');
  expect(idOf({ dimensions: ['a\x7f'] })).toBe(`gv-${digest.slice(0, 12)}`);
});

test.each([
  ['1.0', '1.0'],
  ['-0', '-0'],
  ['[12345678901234567890]', '[12345678901234567890]'],
  ['{"b": 1, "a":\n2.50}', '{"a":2.50,"b":1}'],
])('a number keeps its spelling in the id: %s', (written, hashed) => {
  const digest = createHash('sha256').update(`{"dimensions":${hashed}}`).digest('hex');
  expect(idOf(`{"dimensions": ${written}}`)).toBe(`gv-${digest.slice(0, 12)}`);
});

test('edits do to the text what they should do to the value', () =>
  fc.assert(
    fc.property(
      fc.array(values, { maxLength: 4 }),
      values,
      fc.nat(),
      words,
      layouts,
      (list, value, n, key, layout) => {
        const document = new JsonDocument(layout({ list, inner: {}, last: 1 }));
        const after = (edits) => JSON.parse(applyEdits(document.text, edits));
        const at = n % (list.length || 1);
        expect(after(append(document, ['list'], [value, value])).list).toEqual([...list, value, value]);
        expect(after(remove(document, ['list', at])).list).toEqual(list.toSpliced(at, 1));
        expect(after(reorder(document, ['list'], [...list.keys()].reverse())).list).toEqual(
          list.toReversed(),
        );
        expect(after(set(document, ['inner', 'deeper', key], value)).inner).toEqual({
          deeper: { [key]: value },
        });
        expect(after(set(document, ['last'], value))).toEqual({ list, inner: {}, last: value });
        expect(after(remove(document, ['last']))).toEqual({ list, inner: {} });
      },
    ),
    { numRuns: 300 },
  ));

test('a difference turns one text into the other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\r', '\n', '😀', '😁'), maxLength: 6 });
  fc.assert(
    fc.property(
      text,
      text,
      (before, after) => void expect(applyEdits(before, [difference(before, after)])).toBe(after),
    ),
    { numRuns: 1000 },
  );
});

const A = idOf(goal());
const SAMPLES = [
  [
    'goal',
    GOAL,
    goal(['cost', 'cost', 'time'], {
      bound: { min_dimensions_complete: 9 },
      version: A,
      supersedes: A,
      topic: 'x',
    }),
  ],
  [
    'plan',
    'p.json',
    plan([item('a', ['b']), item('b', ['a', 'c']), item('d')], { root: 'a', milestone: { sequence: 1 } }),
  ],
  ['plan', 'p.json', proposal(PROPOSED, [item('a'), item('b')])],
  ['finding', 'reports/t/findings/a.json', finding('a', 'cost', { aliases: ['x'] })],
  ['members', membersPath(A), { version: A, members: ['x'], stale: [], excluded: [] }],
  ['config', 'harness.config.json', CONFIG],
  ['policy', 'replanning.json', POLICY],
];

const scraps = fc.oneof(
  fc.constantFrom(
    '',
    '"',
    ',',
    '{',
    '}',
    '[',
    ']',
    ':',
    '\\',
    '//',
    '/*',
    '\r',
    '😀',
    '\ud83d',
    '1e999',
    'null',
  ),
  words,
);
const mistyped = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(20), scraps), { maxLength: 3 })
    .map((slips) =>
      slips.reduce((now, [at, length, scrap]) => now.slice(0, at) + scrap + now.slice(at + length), text),
    );

/** Still JSON, with one value somewhere replaced by anything at all. */
const misfilled = (value) =>
  fc.tuple(fc.nat(40), values).map(([place, other]) => {
    let seen = 0;
    return JSON.stringify(value, (_, found) => (seen++ === place ? other : found));
  });

test.each(SAMPLES)('nothing throws on a damaged %s, and every range is inside it', (kind, name, sample) => {
  const topic = new TestTopic({ 'replanning.json': POLICY, [membersPath(A)]: SAMPLES[4][2] });
  const workspace = newWorkspace();
  fc.assert(
    fc.property(fc.oneof(mistyped(json(sample)), misfilled(sample)), fc.nat(600), (text, offset) => {
      const document = new JsonDocument(text);
      const subject = ruleContextOf(workspace, topic.path(name), document, kind);
      const inside = ({ start, end }) => 0 <= start && start <= end && end <= document.text.length;
      for (const { code, message, span, fixes = [] } of diagnose(subject)) {
        expect(code, message).not.toBe('goalpost/internal');
        expect(inside(span)).toBe(true);
        for (const { edits } of fixes.filter((fix) => fix.edits && !fix.target)) {
          expect(edits().every(inside)).toBe(true);
          if (document.value !== undefined) JSON.parse(applyEdits(document.text, edits()));
        }
      }
      const at = offset % (text.length + 1);
      const shown = [valueCompletions(subject, at), hoverAt(subject, at)];
      expect(
        shown.every((each) => !each || inside(each.span)) &&
          lensesOf(subject).every(({ offset: place = 0 }) => place <= text.length),
      ).toBe(true);
    }),
    { numRuns: 600 },
  );
});
