import { expect, test } from 'vitest';
import { reviewDigest } from '../../server/src/plan/stored';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import {
  APPLIED,
  goal,
  GOVERNOR,
  governor,
  harness,
  item,
  json,
  plan,
  POLICY,
  PROPOSED,
  proposal,
  proposalPath,
} from '../support/documents.mjs';
import { codesIn, GOAL, idOf, snapshotPath } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const SCRIPTS = { 'd.mjs': '', 's.mjs': '' };
const draft = (work, more) => ({
  ...SCRIPTS,
  'replanning.json': POLICY,
  'draft.plan.json': plan(work, more),
});
const edges = (text) =>
  JSON.parse(text)
    .work.map(({ key, dependencies }) => `${key}<${dependencies}`)
    .join(' ');
const STORED = proposalPath(PROPOSED);

test('a typo in a dependency is one mistake, not also a second outcome', async () => {
  expect(
    edges(
      await checkFix(draft([item('build'), item('ship', ['«plan/unknown-dependency|biuld»'])]), 'Change to'),
    ),
  ).toBe('build< ship<build');
});

test('an unknown dependency says how to name a governor', async () => {
  expect((await checkRule(draft([item('a', ['«plan/unknown-dependency|Old.1»'])]))).messages).toContain(
    '--governor',
  );
});

test('a forward dependency is fixed by moving items, text and all', async () => {
  expect(
    await checkFix(draft([item('b', ['«plan/forward-dependency|a»']), item('a', [], 'step')]), 'Move'),
  ).toBe(json(plan([item('a', [], 'step'), item('b', ['a'])])));
});

test('a cycle is reported once with its path, and nothing downstream is blamed', async () => {
  const files = draft([item('a', ['«plan/cycle|b»']), item('b', ['c']), item('c', ['a']), item('d', ['c'])]);
  expect((await checkRule(files)).messages).toContain('a → b → c → a');
  expect(edges(await checkFix(files, '"a" on "b"'))).toBe('a< b<c c<a d<c');
});

test('split outcomes: the root-capable one is likeliest, though it is not last', async () => {
  const files = draft([item('«plan/multiple-outcomes|ship»'), item('«plan/unreachable|docs»', [], 'step')]);
  expect(edges(await checkFix(files, 'the final outcome'))).toBe('docs< ship<docs');
  expect(edges(await checkFix(files, 'joins'))).toBe('ship< docs< finish<ship,docs');
  expect(edges(await checkFix(files, 'Remove the item'))).toBe('ship<');
});

test('a graph written backwards is recognised and reversed', async () => {
  const files = draft([
    item('a', ['«plan/forward-dependency|b»'], '«plan/root-template|step»'),
    item('b', ['«plan/forward-dependency|c»'], 'step'),
    item('c'),
  ]);
  expect((await checkRule(files)).messages).toContain('looks written backwards');
  expect(edges(await checkFix(files, 'Reverse'))).toBe('a< b<a c<b');
});

test('an authored root is removed', async () => {
  expect(await checkFix(draft([item('a')], { '«plan/authored-root|root»': '' }), 'Remove')).toBe(
    json(plan([item('a')])),
  );
});

test('templates', async () => {
  expect(await checkFix(draft([item('a', [], '«plan/unknown-template|delivr»')]), 'Change to')).toBe(
    json(plan([item('a')])),
  );
  expect(await checkFix(draft([item('a', [], '«plan/root-template|step»')]), 'Change to')).toBe(
    json(plan([item('a')])),
  );
  await checkRule({ 'alone.json': plan([item('a', [], 'anything')]) });
});

test('repeated keys and dependencies', async () => {
  await checkRule(draft([item('a'), item('«plan/duplicate-key|a»')]));
  expect(
    edges(await checkFix(draft([item('a'), item('b', ['a', '«plan/duplicate-dependency| a »'])]), 'Remove')),
  ).toBe('a< b<a');
  expect(
    edges(
      await checkFix(
        draft([item('a'), item('b', ['a']), item('c', ['«plan/redundant-dependency|a»', 'b'])]),
        'Remove',
      ),
    ),
  ).toBe('a< b<a c<b');
});

test('limits count UTF-16 units, and items against the policy', async () => {
  await checkRule(draft([{ ...item('a'), title: '😀'.repeat(100) }]));
  await checkRule(draft([{ ...item('a'), title: `«plan/limit|${'😀'.repeat(101)}»` }]));
  await checkRule({
    ...draft([item('a'), item('«plan/limit|b»', ['a'])]),
    'replanning.json': { ...POLICY, max_work_items_per_plan: 1 },
  });
});

test('shape and decision', async () => {
  await checkRule(draft([{ ...item('a'), title: '«plan/schema| »' }], { '«plan/schema|$schema»': 'x' }));
  expect(JSON.parse(await checkFix(draft([], { decision: '«plan/decision|attention»' }), 'Set')).root).toBe(
    '',
  );
  await checkRule(
    governor({ [STORED]: { ...proposal(PROPOSED, [], ''), decision: '«plan/decision|complete»' } }),
  );
});

test('a mission needs its next milestone', async () => {
  const mission = {
    [`${GOVERNOR}/intent.json`]: {
      root_work_id: 'first',
      replanning: POLICY,
      mission: { max_milestones: 2 },
    },
  };
  const unmarked = (id) => ({
    [proposalPath(id)]: { ...proposal(id, [item('a')]), decision: '«plan/milestone|apply»' },
  });
  const files = governor({ ...mission, ...unmarked(PROPOSED) });
  files[proposalPath(APPLIED)].milestone = {
    sequence: 1,
    title: 'One',
    objective: 'One',
    acceptance: ['Done'],
  };
  // The first milestone's root is blocked, so the next is still number 1.
  expect(JSON.parse(await checkFix(files, 'Add a milestone')).milestone.sequence).toBe(1);
});

test('a stored proposal', async () => {
  await checkRule(
    governor({
      [STORED]: {
        ...proposal(PROPOSED, [item('«plan/shadowed-key|plan-0001-0000000a-dig»')], `${APPLIED}-dig`),
        extra: 1,
      },
    }),
  );
  await checkRule(governor({ [STORED]: proposal(`«plan/schema|${APPLIED}»`, [item('a')]) }));
  expect(
    JSON.parse(
      await checkFix(
        governor({ [STORED]: proposal(PROPOSED, [item('a')], '«plan/root-mismatch|b»') }),
        'Change to',
      ),
    ).root,
  ).toBe('a');
  const { found } = await checkRule(
    governor({ [STORED]: `\ufeff«json/bom|{»${json(proposal(PROPOSED, [item('a')])).slice(1)}` }),
  );
  expect(found[0].severity).toBe('error');
});

test('a proposal changed after review is restored', async () => {
  const reviewed = proposal(PROPOSED, [item('a')]);
  const review = {
    [`${GOVERNOR}/plans/${PROPOSED}/review.json`]: {
      candidate_sha256: reviewDigest(reviewed),
      final_candidate: reviewed,
    },
  };
  await checkRule(governor({ ...review, [STORED]: reviewed }));
  expect(
    await checkFix(
      governor({
        ...review,
        [STORED]: proposal(`«plan/review-mismatch|${PROPOSED}»`, [{ ...item('a'), title: 'Other' }]),
      }),
      'Restore',
    ),
  ).toBe(json(reviewed));
});

test('an applied plan is judged in its own time, and gets no fixes', async () => {
  const { found } = await checkRule(
    governor({
      [proposalPath(APPLIED)]: proposal(APPLIED, [
        item('a', ['first', `«plan/unknown-dependency|${APPLIED}-sow»`]),
      ]),
    }),
  );
  expect(found[0].fixes).toEqual([]);
});

test.each([
  [`${GOVERNOR}/plans/${PROPOSED}/request.json`, '{'],
  [`${GOVERNOR}/plans/${PROPOSED}/request.json`, { prior_root_work_id: '../../../outside' }],
  [`${GOVERNOR}/plans/${PROPOSED}/request.json`, { prior_root_work_id: 'gone' }],
  [`${GOVERNOR}/intent.json`, {}],
  [`.harnery/work/${APPLIED}-dig/events.jsonl`, '{"event'],
])('damage to %s gives one message', async (name, content) => {
  expect(await codesIn(new Folder(governor({ [name]: content })), STORED)).toEqual(['plan/context']);
});

test('a broken policy is reported on itself, and once on the plan', async () => {
  const policy = {
    ...POLICY,
    '«policy/invalid|templates»': { step: { workflow: 's.mjs' } },
    templates: undefined,
    review: { reviewer_specialists: ['«policy/invalid|planner»'] },
  };
  await checkRule({ ...SCRIPTS, 'replanning.json': policy });
  expect(
    await codesIn(
      new Folder({ ...draft([item('a', [], 'other')]), 'replanning.json': { templates: 3 } }),
      'draft.plan.json',
    ),
  ).toEqual(['plan/context', 'policy/invalid', 'policy/invalid']);
});

test('a plan for a superseded goal version says so', async () => {
  const A = idOf(goal());
  const B = idOf(goal(['cost']));
  const moved = harness({ [snapshotPath(A)]: goal(), [GOAL]: goal(['cost'], { version: B, supersedes: A }) });
  await checkRule({
    ...moved,
    'old.json': plan([item('a')], { rationale: `«plan/superseded-goal|For ${A}.»` }),
    'new.json': plan([item('a')], { rationale: `For ${B}.` }),
  });
});
