// Two branches that both changed a goal, joined by a merge, a rebase or a cherry-pick.
import { delimiter, dirname } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { recentGit } from '../../scripts/tools/programs.mjs';
import { checking, goal, urn } from '../support/documents.mjs';
import { codesIn, GOAL, idOf, LOG, TestTopic } from '../support/engine.mjs';
import { serve } from '../support/server.mjs';

const INDEX = { 'reports/t/research-index.json': { findings: [] } };
const CONFLICT = /<{7}.*\n(.*\n)={7}\n(.*\n)>{7}.*\n/;
const changing = (from, to) => (topic) => (topic.edit(GOAL, from, to), topic.reshape());
const take = (topic, side) => topic.edit(GOAL, CONFLICT, side === 'ours' ? '$1' : '$2');
const stateOf = async (topic) => (await topic.run('topics', { folder: topic.root })).topics[0].state;

async function conflicted(ours, theirs, how = 'merge', topic = new TestTopic(INDEX)) {
  await topic.reshape({ add: ['law'] });
  topic.commit();
  topic.git('branch', '-M', 'main');
  topic.git('checkout', '-qb', 'other');
  const second = (await theirs(topic)).version;
  topic.commit();
  topic.git('checkout', '-q', 'main');
  const first = (await ours(topic)).version;
  topic.commit();
  expect(() => topic.git(how, 'other')).toThrow();
  return Object.assign(topic, { parents: how === 'merge' ? [first, second] : [second, first] });
}

test.each(['merge', 'rebase'])(
  'two branches that both reshaped are joined in a %s, with both parents and all exclusions',
  async (how) => {
    const topic = await conflicted(
      (each) => each.reshape({ drop: ['law'], exclude: ['a'], alias: 'next' }),
      (each) => each.reshape({ add: ['staff'], exclude: ['c'], alias: 'next' }),
      how,
    );
    const version = idOf(goal(['cost', 'risk', 'staff']));
    expect(await topic.run('merge')).toMatchObject({ version, members: [urn('b')], conflicts: [] });
    const contents = topic.contents();
    await topic.run('merge');
    expect([topic.contents(), Object.values(contents).join().includes('<<<<<<<')]).toEqual([contents, false]);
    expect((await topic.run('log')).versions.at(-1)).toMatchObject({
      version,
      parents: topic.parents,
      current: true,
    });
    expect([await codesIn(topic), (await topic.goalpost('lint', '--since', 'HEAD')).code]).toEqual([
      ['goal/gap', 'goal/undeclared-dimension', 'goal/gap'],
      0,
    ]);
    await expect(topic.run('status', { at: 'next' })).rejects.toThrow('ambiguous');
  },
);

test('a side that was edited and never minted is not merged', async () => {
  const topic = await conflicted(
    (each) => each.reshape({ drop: ['law'] }),
    (each) => (each.edit(GOAL, '"law"', '"staff"'), {}),
  );
  const contents = topic.contents();
  await expect(topic.run('merge')).rejects.toThrow('not minted');
  expect(topic.contents()).toEqual(contents);
});

test('where both changed the same thing, just that is left to the person', async () => {
  const saying = (word, more) => (topic) => (topic.edit(GOAL, 'move', word), topic.reshape(more));
  const topic = await conflicted(saying('stay', { drop: ['law'] }), saying('wait', { drop: ['risk'] }));
  expect(await topic.done('merge')).toMatchObject({
    failed: true,
    result: { conflicts: ['goal_statement'] },
  });
  topic.edit(GOAL, /<{7}.*\n(.*\n)={7}\n.*\n>{7}.*\n/, '$1');
  expect(await topic.run('merge', { rationale: 'We stay.' })).toMatchObject({
    version: idOf({ ...goal(['cost']), goal_statement: 'Decide whether to stay.' }),
  });
  expect(await codesIn(topic)).toEqual([]);
});

function withReftable() {
  const { PATH } = process.env;
  process.env.PATH = dirname(recentGit()) + delimiter + PATH;
  onTestFinished(() => void (process.env.PATH = PATH));

  const topic = new TestTopic();
  topic.git('init', '-q', '--ref-format=reftable');
  return topic;
}

describe.each([
  ['merge', 'files'],
  ['rebase', 'files'],
  ['cherry-pick', 'files'],
  ['rebase', 'a reftable'],
  ['cherry-pick', 'a reftable'],
])('in a %s, with refs in %s', (how, refs) => {
  test.each(['ours', 'theirs'])('taking %s whole is still a merge to finish', async (side) => {
    const start = refs === 'files' ? new TestTopic() : withReftable();
    const topic = await conflicted(changing('move', 'stay'), changing('move', 'wait'), how, start);
    await topic.run('merge');
    take(topic, side);
    expect([await stateOf(topic), await codesIn(topic)]).toEqual([
      'merging',
      expect.arrayContaining(['goal/unminted-change']),
    ]);
    await expect(topic.run('prove')).rejects.toMatchObject({ reason: 'merging' });

    const { version } = await topic.run('merge');
    const merged = topic
      .read(LOG)
      .split('\n')
      .filter((line) => line.includes('"merged"'))
      .map((line) => JSON.parse(line));
    expect([await stateOf(topic), topic.json(GOAL).version]).toEqual(['current', version]);
    expect(merged).toMatchObject([{ version, parents: expect.arrayContaining(topic.parents) }]);
    expect(await codesIn(topic)).not.toContain('goal/unminted-change');
  });
});

test('the lens offers to finish a merge whose side was taken with git', async () => {
  const topic = await conflicted(changing('move', 'stay'), changing('move', 'wait'));
  await topic.run('merge');
  topic.git('checkout', '--ours', GOAL);
  const client = await serve(topic, [GOAL]);
  await expect.poll(() => client.lenses(topic.path(GOAL))).toContain('Finish Merge');
});

test('a side that was committed with no stamp and no merge is an error, which Restore mends', async () => {
  const topic = await conflicted(changing('move', 'stay'), changing('move', 'wait'));
  await topic.run('merge');
  take(topic, 'theirs');
  topic.commit();
  expect(await codesIn(topic)).toContain('goal/unminted-change');

  await topic.run('restore');
  expect([topic.json(GOAL).version, await stateOf(topic)]).toEqual([topic.parents[1], 'current']);
});

test('a ref that a finished rebase left behind is no merge', async () => {
  const topic = await conflicted(changing('move', 'stay'), changing('move', 'wait'), 'rebase');
  const theirs = topic.git('rev-parse', 'REBASE_HEAD');
  topic.git('rebase', '--abort');
  topic.git('checkout', '-q', 'other');
  topic.write({ '.git/REBASE_HEAD': theirs });

  expect(await stateOf(topic)).toBe('current');
  await expect(topic.run('merge')).rejects.toThrow('Nothing to merge');
});

describe('one branch raises an unmet check to 9, and the other to 5', () => {
  const raised = (ours, theirs) => {
    const topic = new TestTopic({ [GOAL]: checking({ enough: 'goalpost count prints >= 4' }) });
    return conflicted(changing('>= 4', `>= ${ours}`), changing('>= 4', `>= ${theirs}`), 'merge', topic);
  };
  const easedIn = async (topic) =>
    (await topic.run('log')).versions.flatMap(({ eased }) =>
      eased.map(({ before, after }) => before.verify.at(-1) + after.verify.at(-1)),
    );

  test.each([
    [5, 9, 'ours'],
    [9, 5, 'theirs'],
  ])('with ours at %i and theirs at %i, taking %s is an easing everywhere', async (ours, theirs, side) => {
    const topic = await raised(ours, theirs);
    await topic.run('merge');
    take(topic, side);
    expect(await codesIn(topic)).toContain('check/eased');

    expect((await topic.done('merge')).warnings).toContainEqual(expect.stringMatching(/eased.*>= 9.*>= 5/));
    expect(await easedIn(topic)).toEqual(['95']);
    expect((await topic.run('prove')).eased).toMatchObject([{ id: 'enough' }]);
    topic.commit();
    const stricter = side === 'ours' ? 'other' : 'HEAD^';
    expect((await topic.goalpost('review', '--since', stricter)).out).toMatch(
      /EASED while not met\n.*>= 9.*\n.*>= 5/,
    );
  });

  test('a third value is compared with both, and keeping 9 eases nothing', async () => {
    for (const [kept, eased] of [
      [7, ['97']],
      [9, []],
    ]) {
      const topic = await raised(5, 9);
      await topic.run('merge');
      take(topic, 'ours');
      topic.edit(GOAL, '>= 5', `>= ${kept}`);
      await topic.run('merge');
      expect(await easedIn(topic)).toEqual(eased);
    }
  });

  test('a review shows it though the merge was committed by hand', async () => {
    const topic = await raised(5, 9);
    await topic.run('merge');
    topic.git('checkout', '--ours', GOAL);
    topic.commit();
    expect((await topic.goalpost('review', '--since', 'other')).out).toContain('EASED while not met');
  });

  test("an easing that one branch made is told once, as that branch's", async () => {
    const start = new TestTopic({ [GOAL]: checking({ enough: 'goalpost count prints >= 9' }) });
    const topic = await conflicted(changing('>= 9', '>= 5'), changing('move', 'stay'), 'merge', start);
    await topic.run('merge');
    expect(await easedIn(topic)).toEqual(['95']);
  });
});
