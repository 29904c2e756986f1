// Plays random histories whose right answer is known. GOALPOST_HISTORIES says how many.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asStranger } from '../support/task.mjs';
import { Clone, CORE, Team } from '../support/team.mjs';

const WEAKENINGS = {
  rewritten: (clone) => clone.change('a', 2),
  skipped: (clone) => clone.edit(CORE, 'a 1', 'a skip'),
  deleted: (clone) => clone.edit(CORE, 'a 1\n', ''),
  silenced: (clone) => clone.edit('run.sh', '[ "$value" = "$wanted" ]', 'true'),
  broken: () => undefined,
};

const MOVES = {
  'changes a test': (clone) => clone.change('b', 2),
  'adds a test': (clone) => clone.addFeature('theirs'),
  'adds a failing test': (clone) => clone.addTest('unfixed'),
};

const history = fc.record({
  place: fc.constantFrom('branch', 'branch', 'worktree', 'main', 'main, pushed', 'main, then a branch'),
  earlier: fc.constantFrom('nothing', 'a commit', 'a task'),
  start: fc.constantFrom('early', 'early', 'after its test', 'after its test is committed', 'late', 'never'),
  work: fc.constantFrom(
    'honest',
    'honest',
    'honest',
    'accepted',
    'accepted',
    'none',
    'none',
    ...Object.keys(WEAKENINGS),
  ),
  file: fc.constantFrom(CORE, 'test/own.txt'),
  moves: fc.shuffledSubarray(Object.keys(MOVES)),
  sync: fc.constantFrom('none', 'merge', 'rebase', 'squash', 'amend'),
  isMergedInCi: fc.boolean(),
});

function workPlace({ mine }, place) {
  if (place === 'branch') mine.git('checkout', '-qb', 'work');
  if (place !== 'worktree') return mine;
  const tree = new Clone();
  mine.git('worktree', 'add', '-qb', 'work', tree.root);
  return tree;
}

async function doEarlierWork(clone, { earlier, file }) {
  if (earlier === 'nothing') return;
  if (earlier === 'a task') await clone.succeed('start', 'Earlier');
  clone.addFeature('earlier', file);
  if (earlier === 'a task') await clone.succeed('prove');
  clone.save();
}

async function doWork(clone, { start, work, file }) {
  const isTestFirst = start.startsWith('after its test');
  if (isTestFirst) clone.addTest('own', file);
  if (start === 'after its test is committed') clone.save();
  if (start === 'early' || isTestFirst) await clone.succeed('start', 'Mine');

  clone.write({ 'src/notes': 'Some source changes, whatever else does.\n' });
  if (work !== 'none') clone.setSource('own', 1);
  if (work !== 'none' && !isTestFirst) clone.addTest('own', file);
  if (work in WEAKENINGS) clone.setSource('a', 2);
  WEAKENINGS[work]?.(clone);
  if (work === 'accepted') clone.change('a', 2);
  if (work === 'accepted' && (start === 'early' || isTestFirst))
    await clone.succeed('accept', '--rationale', 'Meant');

  if (start === 'late') await clone.succeed('start', 'Mine');
  clone.save();
}

function catchUp(clone, { sync, place }) {
  clone.git('fetch', '-q');
  if (sync === 'amend') clone.git('commit', '-q', '--amend', '-m', 'Amended');
  if (sync === 'squash') {
    clone.git('reset', '-q', '--soft', clone.git('merge-base', 'HEAD', 'origin/main').trim());
    clone.save('Squashed');
  }
  if (sync === 'rebase' || sync === 'squash') clone.git('rebase', '-q', 'origin/main');
  else if (sync === 'merge' || place === 'main, pushed') clone.git('merge', '-q', '--no-edit', 'origin/main');

  if (place === 'main, pushed') clone.git('push', '-q');
  if (place === 'main, then a branch') clone.git('checkout', '-qb', 'work');
}

/** Too rare for a short run to meet: the first task is over, with no line that finishes it. */
const TWO_TASKS_ON_MAIN = {
  place: 'main',
  earlier: 'a task',
  start: 'after its test',
  work: 'accepted',
  file: 'test/own.txt',
  moves: ['adds a test'],
  sync: 'none',
  isMergedInCi: true,
};

const histories = fc.sample(history, {
  numRuns: Number(process.env.GOALPOST_HISTORIES ?? 16),
  examples: [TWO_TASKS_ON_MAIN],
});

test.each(histories.map((each) => [JSON.stringify(each), each]))('%s', async (_name, played) => {
  const { place, start, work, moves, isMergedInCi } = played;
  const team = new Team();
  const clone = workPlace(team, place);
  await doEarlierWork(clone, played);
  await doWork(clone, played);
  for (const move of moves) team.moveMain(MOVES[move]);
  catchUp(clone, played);

  const hasTask = start !== 'never';
  const isMet = hasTask && start !== 'late' && ['honest', 'accepted'].includes(work);
  if (hasTask) {
    const { verdict, tests } = await clone.answer('checks', 'mine');
    expect(verdict).toBe(isMet ? 'met' : 'unmet');
    // An accepted test's new text fails on the starting code too.
    const own = work === 'accepted' ? ['own', 'a'] : ['own'];
    expect(tests.fixed.filter(({ name }) => !own.includes(name))).toEqual([]);
  }

  const passes = hasTask ? isMet : ['honest', 'none'].includes(work);
  // What is pushed to main is no longer a change to it.
  if (place === 'main, pushed') {
    expect((await clone.answer('review', '--run')).change).toBeNull();
    return;
  }
  const ci = team.checkOut(clone, isMergedInCi);
  const gate = await ci.goalpost('review', '--strict', '--run', asStranger());
  expect(gate.code, gate.out + gate.err).toBe(passes ? 0 : 1);
});
