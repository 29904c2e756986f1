import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonDocument } from '../../server/src/base/json/document';
import { analyse } from '../../server/src/plan/analysis';
import { policyOf } from '../../server/src/plan/context';
import { deltaPlan } from '../../server/src/plan/drafts';
import '../../server/src/engine/rules/all';
import { fixAll } from '../../server/src/plan/fix-all';
import { readPlan } from '../../server/src/plan/plan';
import { applyEdits } from '../../server/src/protocol/span';
import { diagnose, problemsOf } from '../../server/src/core/diagnose';
import { item, plan, POLICY } from '../support/documents.mjs';
import { newWorkspace } from '../support/engine.mjs';

const workspace = newWorkspace();
const CONTEXT = { policy: policyOf(POLICY), active: new Map([['old']]) };

function ruleContextOf(text, context = CONTEXT) {
  const document = new JsonDocument(text);
  return {
    kind: 'plan',
    workspace,
    key: 'untitled:plan',
    document,
    analysis: analyse(readPlan(document), context),
  };
}

/** The four rules, as plainly as they can be put. Returns the root, or undefined for a refusal. */
function rootByTheRules(work) {
  if (
    !work.every(({ dependencies }, at) =>
      dependencies.every((name) => work.slice(0, at).some(({ key }) => key === name)),
    )
  )
    return undefined;
  const outcomes = work.filter(({ key }) => !work.some(({ dependencies }) => dependencies.includes(key)));
  if (outcomes.length !== 1 || outcomes[0].template !== 'deliver') return undefined;
  const reached = new Set([outcomes[0].key]);
  for (const name of reached)
    for (const next of work.find(({ key }) => key === name).dependencies) reached.add(next);
  return reached.size === work.length ? outcomes[0].key : undefined;
}

test('all 65,536 graphs of four items agree with the four rules', () => {
  const keys = ['a', 'b', 'c', 'd'];
  const disagreements = [];
  let accepted = 0;
  for (let bits = 0; bits < 2 ** 16; bits++) {
    const dependencies = keys.map((_, from) => keys.filter((__, to) => bits & (1 << (from * 4 + to))));
    // Only a graph that passes can tell the templates apart, so only those are run with both.
    for (const template of rootByTheRules(keys.map((key, at) => item(key, dependencies[at])))
      ? ['deliver', 'step']
      : ['deliver']) {
      const work = keys.map((key, at) => item(key, dependencies[at], template));
      const subject = ruleContextOf(JSON.stringify(plan(work)));
      const errors = problemsOf(subject, 'error');
      const root = errors.length === 0 ? (subject.analysis.root?.key ?? 'no root') : undefined;
      if (root !== rootByTheRules(work) || errors.some(({ code }) => code === 'goalpost/internal'))
        disagreements.push(work);
      if (root) accepted++;
    }
  }
  expect(disagreements).toEqual([]);
  // Each of a, b and c needs at least one later item to depend on it: 7 × 3 × 1.
  expect(accepted).toBe(21);
});

const KEYS = ['alpha', 'bravo', 'charlie', 'delta', 'echo'];
const texts = (names) =>
  fc
    .tuple(
      fc.array(
        fc.tuple(fc.array(fc.constantFrom(...names), { maxLength: 3 }), fc.constantFrom('deliver', 'step')),
        { minLength: 5, maxLength: 5 },
      ),
      fc.constantFrom({}, { root: 'alpha' }),
      fc.constantFrom(0, 2, '\t'),
      fc.constantFrom('\n', '\r\n'),
    )
    .map(([items, more, indent, eol]) =>
      JSON.stringify(
        plan(
          items.map(([dependencies, template], at) => item(KEYS[at], dependencies, template)),
          more,
        ),
        null,
        indent,
      ).replaceAll('\n', eol),
    );

/** Everything that a fix could lose, as a list of facts. */
function facts(text) {
  return JSON.parse(text).work.flatMap(({ key, title, objective, acceptance, dependencies, template }) => [
    `item ${key} ${title} ${objective} ${acceptance}`,
    `template of ${key} is ${template}`,
    ...dependencies.map((name) => `${key} needs ${name}`),
  ]);
}

const MAY_LOSE = [
  [/^Remove the dependenc/, /needs/],
  [/^Remove the item "(\w+)"/, '$1'],
  [/^Change to/, /needs alpah|template/],
  [/^Reverse/, /needs/],
];

test('each fix removes its diagnostic, keeps the formatting, and loses only what its title names', () => {
  const tried = new Set();
  fc.assert(
    fc.property(texts([...KEYS, 'old', 'alpah']), (text) => {
      const before = diagnose(ruleContextOf(text));
      for (const { code, message, fixes } of before) {
        for (const { title, edits } of fixes.filter((fix) => fix.edits)) {
          const after = applyEdits(text, edits());
          const times = (diagnostics) => diagnostics.filter((other) => other.message === message).length;
          expect(times(diagnose(ruleContextOf(after))), `${title}: ${message}`).toBeLessThan(times(before));
          const lost = [...new Set(facts(text))].filter((fact) => !facts(after).includes(fact));
          const [pattern, allowed] = MAY_LOSE.find(([start]) => start.test(title)) ?? [];
          expect(
            lost.filter(
              (fact) => !pattern || !fact.match(allowed === '$1' ? pattern.exec(title)[1] : allowed),
            ),
            title,
          ).toEqual([]);
          if (/^(Remove the dependency|Change to)/.test(title)) expect(lost).toHaveLength(1);
          expect([/\r\n/.test(after), /[^\r]\n/.test(after), after.includes('\t')]).toEqual([
            /\r\n/.test(text),
            /[^\r]\n/.test(text),
            text.includes('\t'),
          ]);
          tried.add(code);
        }
      }
    }),
    { numRuns: 250 },
  );
  expect(tried.size).toBe(9);
});

test('fix-all makes any plan without a cycle converge, and loses nothing', () =>
  fc.assert(
    fc.property(texts([...KEYS, 'old', 'old', 'old', 'old']), (text) => {
      const { analysis } = ruleContextOf(text);
      fc.pre(analysis.cycles.length === 0);
      const after = fixAll(analysis).analysis.plan.document.text;
      expect(facts(after)).toEqual(expect.arrayContaining(facts(text)));
      // Authority is never widened: a lone outcome on the wrong template stays an error.
      expect(
        problemsOf(ruleContextOf(after), 'error').filter(
          ({ code }) => code !== 'plan/root-template' || analysis.outcomes.length > 1,
        ),
      ).toEqual([]);
    }),
  ));

test("a goal's delta becomes a valid plan within any policy, and keeps every check", () =>
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.stringMatching(/^[a-z][a-z0-9_-]{0,40}$/), { maxLength: 30 }),
      fc.nat(400),
      fc.array(
        fc.lorem({ maxCount: 120 }).map((words) => `${words} 😀`),
        { minLength: 1, maxLength: 12 },
      ),
      fc.integer({ min: 1, max: 25 }),
      fc.boolean(),
      (gap, staleCount, assertions, perPlan, mission) => {
        const governor = {
          itemsUsed: 0,
          maxMilestones: mission ? 3 : null,
          milestonesCompleted: 1,
          trigger: 'recovery',
        };
        const context = { ...CONTEXT, policy: { ...CONTEXT.policy, perPlan }, governor };
        const stale = Array.from({ length: staleCount }, (_, n) => `urn:mif:${n}`);
        const written = deltaPlan(
          {
            topic: 't',
            version: 'gv-000000000000',
            statement: 'Decide.',
            assertions,
            gap,
            stale,
            checks: staleCount % 2 ? [{ id: 'c', note: '0 of 1', assertion: 'It holds.' }] : [],
          },
          context,
        );
        expect(diagnose(ruleContextOf(JSON.stringify(written), context))).toEqual([]);
        expect(written.work.at(-1).acceptance.join(' ')).toBe(assertions.join(' '));
        const objectives = written.work.map(({ objective }) => objective).join(' ');
        for (const dimension of gap) expect(objectives).toContain(dimension);
      },
    ),
  ));
