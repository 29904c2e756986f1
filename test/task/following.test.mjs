// A task while its target moves, and once it is there. The histories in properties/ play the ordinary ways.
import { describe, expect, test } from 'vitest';
import { AGENT, asStranger, priceProject } from '../support/task.mjs';
import { Clone, CORE, onBranch, Team } from '../support/team.mjs';

const pull = (clone) => clone.git('pull', '-q', '--rebase', 'origin', 'main');
const names = (tests) => tests.map(({ name }) => name);

async function proveFeature(clone, name, ...flags) {
  await clone.succeed('start', name, ...flags);
  clone.addFeature(name);
  await clone.succeed('prove');
}

test('keeps its id through a rebase, and nothing is eased', async () => {
  const { team, mine } = onBranch();
  mine.addTest('own', CORE);
  const { version } = await mine.answer('start', 'Mine');
  mine.setSource('own', 1);
  mine.save();
  team.moveMain((clone) => clone.change('b', 2));
  pull(mine);
  expect(await mine.answer('prove')).toMatchObject({ verdict: 'met', version, eased: [] });
});

test('two new tests at the end of one file are both held', async () => {
  const { team, mine } = onBranch();
  mine.addTest('own', CORE);
  await mine.succeed('start', 'Mine');
  mine.setSource('own', 1);
  mine.save();
  team.moveMain((clone) => clone.addFeature('theirs', CORE));
  mine.git('pull', '-q', '--no-rebase', '-X', 'ours', 'origin', 'main');
  mine.setSource('theirs', 2);
  expect((await mine.answer('checks')).tests).toMatchObject({
    fixed: [{ name: 'own' }],
    broken: [{ name: 'theirs' }],
  });
});

test("an earlier task's test must keep passing, though its source was rebased away", async () => {
  const { team, mine } = onBranch();
  mine.addFeature('first');
  mine.save();
  expect(names((await mine.answer('start', 'Mine')).already_fixed)).toEqual(['first']);
  mine.addFeature('own');
  mine.setSource('first', 'other');
  mine.write({ 'test/first.txt': 'first other\n' });
  mine.git('add', '-A');
  mine.git('commit', '-q', '--amend', '-m', 'Both');
  const { tests } = await team.checkOut(mine).answer('checks', '--run', asStranger());
  expect(tests).toMatchObject({ fixed: [{ name: 'own' }], broken: [{ name: 'first' }] });
});

test('a refactoring needs a change to the source', async () => {
  const { mine } = onBranch();
  await mine.succeed('start', 'Tidy', '--refactor');
  mine.addTest('a');
  expect((await mine.goalpost('checks')).out).toMatch(/NOT MET[^]*only tests differ/);
  mine.setSource('helper', 1);
  expect((await mine.answer('checks')).verdict).toBe('met');
});

test('a change that no test can show is offered a dispute, and a person may accept it', async () => {
  const { team, mine } = onBranch();
  await mine.succeed('start', 'Docs');
  expect((await mine.goalpost('accept', '--rationale', 'Nothing')).code).toBe(1);
  mine.write({ 'README.md': 'Words.' });
  expect((await mine.goalpost('checks')).out).toMatch(/NOT MET[^]*goalpost dispute/);

  await mine.succeed('dispute', '--reason', 'These are docs', AGENT);
  await mine.succeed('accept', '--rationale', 'Only docs');
  expect(await team.gate(mine)).toMatchObject({ code: 0, out: expect.stringMatching(/Eased .*Only docs/) });
});

test('a review against another ref leaves the task its own result', async () => {
  const { mine } = onBranch();
  await mine.succeed('start', 'Mine');
  mine.addFeature('own');
  mine.change('a', 2);
  await mine.goalpost('checks');
  expect((await mine.answer('review', '--run', '--approve')).passes).toBe(true);
  expect((await mine.answer('status')).verdict).toBe('unmet');
});

describe('is over', () => {
  test('once it is on the target with a met receipt, and holds nobody', async () => {
    const { team, mine } = onBranch();
    await proveFeature(mine, 'first');
    mine.save();
    mine.git('push', '-q', 'origin', 'work');
    expect((await mine.goalpost('status')).out).toMatch(/^MET/);

    team.moveMain((clone) => clone.git('merge', '-q', '--squash', 'origin/work'));
    team.moveMain((clone) => clone.change('b', 2));
    mine.git('fetch', '-q');
    mine.git('checkout', '-qb', 'next', 'origin/main');
    expect((await mine.goalpost('status')).out).toMatch(/^FINISHED/);
    await proveFeature(mine, 'second');
    expect(mine.git('status', '--porcelain')).not.toContain('.goalpost/first');
    expect((await team.gate(mine)).out).not.toContain('first');
  });

  test.each([
    ['the same code', 'FINISHED', () => undefined],
    ['other code', 'UNKNOWN', (clone) => clone.setSource('a', 2)],
  ])('on main, with its receipt committed beside %s: %s', async (_how, headline, edit) => {
    const { mine } = new Team();
    await proveFeature(mine, 'own');
    edit(mine);
    mine.save();
    mine.git('push', '-q');
    expect((await mine.goalpost('status')).out.split(' ')[0]).toBe(headline);
  });
});

test('a clone that did not see the work on main says that it cannot tell', async () => {
  const team = new Team();
  await team.mine.succeed('start', 'Mine');
  team.mine.change('a', 2);
  team.mine.save();
  team.mine.git('push', '-q');

  const clone = Clone.of(team.origin);
  clone.addFeature('own');
  expect((await clone.answer('checks', '--run')).checks[0]).toMatchObject({
    status: 'unknown',
    note: expect.stringContaining('reflog'),
  });
});

describe('that is put on main for someone else', () => {
  async function handedOver() {
    const { team, mine } = onBranch();
    mine.addTest('one');
    mine.addTest('two');
    await mine.succeed('start', 'Wanted');
    return { team, mine };
  }

  test('passes with an approval, where no source changed', async () => {
    const { team, mine } = await handedOver();
    expect((await team.gate(mine)).code).toBe(1);
    expect((await team.gate(mine, '--approve')).code).toBe(0);
    mine.setSource('one', 1);
    expect((await team.gate(mine, '--approve')).code).toBe(1);
  });

  test('holds up no other branch, and loses a target that is done elsewhere', async () => {
    const { team, mine } = await handedOver();
    mine.save();
    mine.git('push', '-q', 'origin', 'HEAD:main');
    team.moveMain((clone) => clone.setSource('one', 1));
    pull(mine);
    await proveFeature(mine, 'other', '--known-failure', 'two');
    expect((await team.gate(mine)).code).toBe(0);

    mine.setSource('two', 1);
    expect((await mine.goalpost('checks', 'wanted')).out).toMatch(/^MET[^]*Fixed +two[^]*Done already +one/);
  });
});

test('is not active in a worktree that lacks its folder, and cannot be ended from there', async () => {
  const { mine } = onBranch();
  await mine.succeed('start', 'Mine');
  const tree = new Clone();
  mine.git('worktree', 'add', '-qb', 'other', tree.root, 'main');
  expect((await tree.goalpost('finish', '--abandon')).err).toContain('no goal or task here');
  expect((await mine.answer('status')).finished).toBeNull();
});

test('is at most 120 lines with one receipt, all marked as generated', async () => {
  const project = priceProject();
  await project.start();
  project.fix();
  await project.goalpost('prove');
  project.commit();

  const rows = project
    .git('diff', '--numstat', 'main', '--', '.goalpost')
    .trim()
    .split('\n')
    .map((row) => row.split('\t'));
  expect(rows.reduce((sum, [added]) => sum + Number(added), 0)).toBeLessThanOrEqual(120);
  expect(
    project.git('check-attr', 'linguist-generated', ...rows.map(([, , path]) => path)).match(/: set/g),
  ).toHaveLength(rows.length);
});
