// Messages and records that must point at the right thing.
import { describe, expect, test } from 'vitest';
import { rowAfterRedraw } from '../../server/src/protocol/topic-page';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import {
  APPLIED,
  checking,
  finding,
  goal,
  GOVERNOR,
  governor,
  item,
  json,
  plan,
  POLICY,
  PROPOSED,
} from '../support/documents.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

test('while git is merging, a clash that was resolved by hand leads to Merge, and has both parents', async () => {
  const folder = new Folder({ 'goal/goal.json': goal() });
  folder.commit();
  folder.git('branch', '-M', 'ours');
  folder.git('branch', 'theirs');
  for (const branch of ['theirs', 'ours']) {
    folder.git('checkout', '-q', branch);
    folder.edit('goal/goal.json', 'move', branch);
    await folder.goalpost('reshape', '--rationale', branch);
    folder.commit();
  }
  expect(() => folder.git('merge', 'theirs')).toThrow();
  expect((await folder.goalpost('merge')).code).toBe(1);
  folder.write({ 'goal/goal.json': goal(undefined, { goal_statement: 'Decide both.' }) });

  for (const args of [['reshape', '--rationale', 'x'], ['prove'], ['lint']]) {
    const { out, err } = await folder.goalpost(...args);
    expect(out + err).toContain('`goalpost merge`');
  }
  expect((await folder.goalpost('merge')).code).toBe(0);
  const { versions } = (await folder.goalpost('log', '--format', 'json')).json();
  expect(versions.find(({ current }) => current).parents).toHaveLength(2);
});

test('the stale list keeps to its finding across a redraw, and then to the row that it left', () => {
  expect(rowAfterRedraw(['new', 'a', 'b'], 'a', 0)).toBe(1);
  expect(rowAfterRedraw(['a', 'c'], 'b', 1)).toBe(1);
  expect(rowAfterRedraw(['a'], 'b', 1)).toBe(0);
});

test("after the goal has moved, a finding that may not be the run's is left for the person, who can correct any origin", async () => {
  const topic = new TestTopic({ [GOAL]: goal(['cost', 'law']) });
  const originOf = (name) => topic.json(`reports/t/findings/${name}.json`).extensions.harness.gathered_under;
  const first = idOf(goal(['cost', 'law']));
  await topic.run('update', { beginRun: true });
  const { version: second } = await topic.reshape({ add: ['weather'] });
  topic.write({
    'reports/t/findings/l.json': finding('l', 'law'),
    'reports/t/findings/w.json': finding('w', 'weather'),
  });
  await topic.run('finishRun');
  expect([originOf('l'), originOf('w')]).toEqual([first, undefined]);

  expect((await topic.goalpost('stamp', 'l.json')).err).toContain('--correct');
  await topic.goalpost('stamp', 'l.json', '--correct');
  expect(originOf('l')).toBe(second);
});

describe('a slip is shown where it was made', () => {
  const counting = (verify, dimensions = ['cost']) =>
    json(checking({ cost_covered: `goalpost count --dimension ${verify}` }, dimensions));

  test('in dimensions, and not in the check that is right', async () => {
    const fixed = await checkFix(
      { 'goal.json': counting('cost prints >= 1', ['«check/bad-count|cots»']) },
      'Change to "cost"',
    );
    expect(JSON.parse(fixed).dimensions).toEqual(['cost']);
  });

  test.each([
    ['«check/bad-count|cots» prints >= 1', 'cost'],
    ['cost prints «check/bad-count|=>» 1', '>='],
    ['cost «check/bad-count|print» >= 1', 'prints'],
  ])('in %s', async (verify, meant) => {
    expect(await checkFix({ 'goal.json': counting(verify) }, `Change to "${meant}"`)).toContain(
      'cost prints >= 1',
    );
  });
});

describe('guidance for a planner', () => {
  const guidanceFor = async (objective) => {
    const folder = new Folder(
      governor({ 'draft.json': plan([{ ...item('resow', [`${APPLIED}-dig`]), objective }]) }),
    );
    return (
      await folder.goalpost(
        'plan',
        'guidance',
        'draft.json',
        '--governor',
        `${GOVERNOR}/plans/${PROPOSED}`,
        '--format',
        'json',
      )
    ).json();
  };

  test('has a long fix whole while that fits', async () => {
    const objective = `${'Sow it well. '.repeat(100)}Then rest.`;
    expect(await guidanceFor(objective)).toMatchObject({
      text: expect.stringContaining(objective),
      left_out: [],
    });
  });

  test('and beyond that says what is left out, and offers it all', async () => {
    const objective = `${'Sow it well. '.repeat(200)}Then rest.`;
    const { text, full_text: whole, left_out: leftOut } = await guidanceFor(objective);
    expect(text.length).toBeLessThanOrEqual(2000);
    expect(text).toContain('Left out for length: changed resow, objective');
    expect(leftOut).toEqual(['changed resow, objective']);
    expect(whole).toContain(objective);
  });
});

test('a governor with no plan yet has its next command', async () => {
  const folder = new Folder({ [`${GOVERNOR}/intent.json`]: { title: 'Grow', replanning: POLICY } });
  expect((await folder.goalpost('plan', 'list')).out).toContain('next: harn governor run g');
});

test('a policy with a reviewer repeated after trimming, or a workflow that is a folder, is refused', async () => {
  const review = { reviewer_specialists: ['critic', '«policy/invalid| critic»'], max_revision_rounds: 1 };
  const templates = { deliver: { workflow: '«policy/invalid|./flows»', root: true } };
  const { messages } = await checkRule({
    'flows/d.mjs': '',
    'replanning.json': { ...POLICY, templates, review },
  });
  expect(messages).toContain('already a reviewer');
});
