// A review of a branch that has no task.
import { describe, expect, test } from 'vitest';
import { Folder } from '../support/folder.mjs';
import { HALF, HALF_TEST, priceProject, TAX, TAX_TEST, testFile, TESTS } from '../support/task.mjs';
import { Clone, CORE, onBranch } from '../support/team.mjs';

const A = { file: CORE, name: 'a' };
const FAILING = { 'test/old.txt': 'old 1\n' };
const review = (clone, ...args) => clone.answer('review', '--run', ...args);

test('finds the target and the command, shows a changed test, and writes nothing', async () => {
  const project = priceProject();
  project.fix();
  project.changeTax();
  const before = project.contents();
  const base = project.git('rev-parse', 'main').slice(0, 12);

  expect((await project.goalpost('review', '--run', '--strict')).out)
    .toBe(`NEEDS YOU   This change, against main   base ${base}

Changed test   tax (test/price.test.js:4) passes as it is now, and as it was written does not pass: 110 == 120
                 was: assert.equal(price.tax(100), 120);
                 now: assert.equal(price.tax(100), 110);
Fixed          half (test/price.test.js:7) fails on the base, and passes now
Source         price.js
Suite          npm test: 2 passing; none dropped, none flaky; runner settings untouched
Test files     test/price.test.js (changed)

If the change is right, a person approves it with: goalpost review --run --approve

Strict review fails: the change changes 1 test that no person has accepted.
`);
  expect(project.contents()).toEqual(before);
  expect((await project.goalpost('review', '--format', 'json')).json().change).toMatchObject({
    verdict: 'unmet',
    tests: { fixed: [HALF], changed: [TAX] },
  });
});

test('an approval passes a changed test, still shows it, and is not remembered', async () => {
  const project = priceProject();
  project.changeTax();
  const approved = await project.goalpost('review', '--run', '--strict', '--approve', '--format', 'markdown');
  expect(approved.code).toBe(0);
  expect(approved.out).toMatch(/Accepted:.* tax.*\n.*was: .*120.*\n.*now: .*110/);
  expect((await project.goalpost('review', '--strict')).code).toBe(1);
});

test('an approval passes no broken test', async () => {
  const { mine } = onBranch();
  mine.setSource('a', 2);
  expect(await review(mine, '--approve')).toMatchObject({
    passes: false,
    change: { tests: { broken: [A] } },
  });
});

test('an emptied test passes, and is shown with its before and after', async () => {
  const project = priceProject();
  project.write({ [TESTS]: testFile(TAX_TEST.replace(/ {2}assert.*\n/, ''), HALF_TEST) });
  const { code, out } = await project.goalpost('review', '--run', '--strict');
  expect(code).toBe(0);
  expect(out).toMatch(/Edited test +tax .*\n +was: assert.equal\(price.tax\(100\), 120\)/);
});

describe('a test that fails on the base', () => {
  test("and here is shown, and is nobody's fault", async () => {
    const { mine } = onBranch(FAILING);
    mine.addFeature('own');
    const { code, out } = await mine.goalpost('review', '--run', '--strict');
    expect(code).toBe(0);
    expect(out).toMatch(/Still failing +old /);
  });

  test.each(['old skip\n', '', 'old\n'])('needs a person once its file is %j', async (text) => {
    const { mine } = onBranch(FAILING);
    mine.write({ 'test/old.txt': text });
    expect(await review(mine)).toMatchObject({
      passes: false,
      change: { tests: { changed: [{ name: 'old' }] } },
    });
  });

  test('is in doubt where the dependencies changed', async () => {
    const { mine } = onBranch(FAILING);
    mine.write({ 'package-lock.json': '{}' });
    expect(await review(mine)).toMatchObject({ passes: false, change: { verdict: 'unknown' } });
    expect((await review(mine, '--approve')).passes).toBe(true);
  });

  test('only in the copy does not excuse its breaking', async () => {
    const project = priceProject();
    const beside = new Folder({ 'rate.js': '' }).root.split('/').at(-1);
    project.write({
      [TESTS]: testFile(
        TAX_TEST.replace('assert', `require('../../${beside}/rate.js'); assert`),
        "test('other', () => {});",
      ),
    });
    project.commit();
    project.git('branch', '-f', 'main');
    project.edit('price.js', '1.2', '2');
    expect(await project.goalpost('review', '--run', '--strict')).toMatchObject({
      code: 1,
      out: expect.stringContaining('fails there for another reason'),
    });
  });
});

test.each([
  ['command', { command: 'true' }],
  ['patterns', { command: 'sh run.sh', report: 'report.xml', files: ['!test/**'] }],
  ['known failures', { command: 'sh run.sh', report: 'report.xml', knownFailures: ['a'] }],
])("the branch's own %s excuse nothing", async (_what, tests) => {
  const { mine } = onBranch();
  mine.write({ 'goalpost.config.json': { tests } });
  mine.change('a', 2);
  expect(await review(mine)).toMatchObject({ passes: false, change: { tests: { changed: [A] } } });
});

test('without --run it runs nothing, and a changed test file does not pass', async () => {
  const { mine } = onBranch();
  mine.setSource('own', 1);
  expect(await mine.answer('review')).toMatchObject({ passes: true, change: null });
  mine.change('a', 2);
  expect(await mine.answer('review', '--approve')).toMatchObject({ passes: false, change: null });
  expect(mine.has('report.xml')).toBe(false);
});

test('a project with no test command is told so', async () => {
  const { mine } = onBranch({ 'goalpost.config.json': {} });
  mine.setSource('a', 2);
  expect(await mine.goalpost('review', '--run', '--strict')).toMatchObject({
    code: 0,
    out: expect.stringContaining('no test command was found'),
  });
  expect((await review(mine, '--test', 'sh run.sh')).passes).toBe(false);
});

test('a change to a research goal alone runs no tests', async () => {
  const { mine } = onBranch();
  mine.write({
    'reports/cost/goal.json': { goal_statement: 'Know it.', dimensions: ['cost'] },
    'reports/cost/notes.md': '',
  });
  expect((await review(mine)).change).toBeNull();
  expect(mine.has('report.xml')).toBe(false);
});

test("the target is the project's setting, and else the remote's default branch", async () => {
  const { team, mine } = onBranch();
  mine.addFeature('own');
  mine.save();
  mine.git('push', '-q', 'origin', 'HEAD:develop');
  team.origin.git('symbolic-ref', 'HEAD', 'refs/heads/develop');
  const clone = Clone.of(team.origin);
  expect((await clone.answer('review')).since).toBe('develop');
  clone.write({ 'goalpost.config.json': { target: 'origin/main' } });
  expect((await clone.answer('review')).since).toBe('origin/main');
});

describe('names the cause, and never passes, with', () => {
  const CASES = {
    'no target branch': ({ mine }) => {
      mine.git('remote', 'remove', 'origin');
      mine.git('branch', '-m', 'main', 'trunk');
    },
    'no common history': ({ mine }) => {
      mine.git('checkout', '-q', '--orphan', 'other');
      mine.save('Another root');
    },
    'a merge is in progress': ({ team, mine }) => {
      team.moveMain((clone) => clone.addFeature('theirs'));
      mine.git('fetch', '-q');
      mine.git('merge', '--no-commit', '--no-ff', 'origin/main');
    },
    'git fetch --unshallow': ({ team, mine }) => {
      mine.save();
      mine.git('push', '-q', 'origin', 'work');
      const clone = new Clone();
      clone.git('clone', '-q', '--depth=1', '-b', 'work', `file://${team.origin.root}`, '.');
      return clone;
    },
    'goalpost.config.json is not valid': ({ mine }) => mine.write({ 'goalpost.config.json': { target: 3 } }),
  };

  test.each(Object.keys(CASES))('%s', async (words) => {
    const scene = onBranch();
    const clone = CASES[words](scene) ?? scene.mine;
    const before = clone.contents();
    expect(await clone.goalpost('review', '--run', '--strict')).toMatchObject({
      code: 1,
      err: expect.stringContaining(words),
    });
    expect(clone.contents()).toEqual(before);
  });

  test('a base whose suite does not load', async () => {
    const project = priceProject({ 'price.js': '(' });
    project.write({ 'price.js': 'exports.half = () => 2; exports.tax = () => 120;' });
    expect(await project.goalpost('review', '--run', '--strict')).toMatchObject({
      code: 1,
      out: expect.stringContaining('on the base, the suite does not load'),
    });
  });
});
