// Nothing private reaches the task's folder, or a reviewer.
import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Secrets } from '../../server/src/change/secrets';
import { NODE_HOST } from '../../server/src/base/host/host';
import { Folder } from '../support/folder.mjs';
import { asStranger, HALF_TEST, priceProject, startedProject, testFile, TESTS } from '../support/task.mjs';
import { onBranch } from '../support/team.mjs';

const SECRET = 'made-up-value-1234567890';
const records = (project) =>
  JSON.stringify(Object.entries(project.contents()).filter(([name]) => name.startsWith('.goalpost/')));

test('only a file with named tests is pinned as text, at the start or by an acceptance', async () => {
  const { mine } = onBranch();
  mine.write({ '.env': `KEY=${SECRET}\n`, 'test/own.txt': 'own 1\n' });
  expect((await mine.succeed('start', 'Mine')).out).toMatch(
    /task's folder: test\/own.txt\n.*by hash alone.*: .env/,
  );
  mine.write({ 'test/.env.local': `KEY=${SECRET}2\n` });
  mine.change('a', 2);
  await mine.succeed('accept', '--rationale', 'Meant');
  expect(records(mine)).toContain('own 1');
  expect(records(mine)).not.toContain(SECRET);
});

test('an uncommitted file is still held here, and a clone that lacks it says so', async () => {
  const { team, mine } = onBranch();
  mine.setSource('own', 'draft');
  mine.addTest('own');
  await mine.succeed('start', 'Mine');
  mine.setSource('own', 1);
  expect((await mine.succeed('review', '--run')).out).not.toContain('lacks');
  expect(await team.gate(mine)).toMatchObject({
    code: 0,
    out: expect.stringContaining('this clone lacks src/own'),
  });
});

test('a pinned test that is deleted from the folder is not passed over', async () => {
  const { team, mine } = onBranch();
  mine.addTest('own');
  await mine.succeed('start', 'Mine');
  mine.remove('.goalpost/mine/pinned');
  mine.write({ 'test/own.txt': 'own 2\n' });
  mine.setSource('own', 2);
  expect(await team.gate(mine)).toMatchObject({
    code: 1,
    out: expect.stringContaining('missing or damaged'),
  });
});

test("a secret in a test's name or message is masked, and the test is the same on another machine", async () => {
  const named =
    "test('half with ' + process.env.API_TOKEN, () => assert.equal(price.half(3), 2, process.env.API_TOKEN));";
  const project = priceProject({ [TESTS]: testFile(named) });
  const env = { API_TOKEN: SECRET };
  await project.start('--test', 'node --test', { env });
  const { out } = await project.goalpost('review', '--run', '--format', 'json', { env });
  expect(out).toContain('half with ***');
  expect(out + records(project)).not.toContain(SECRET);

  project.fix();
  const elsewhere = { env: { ...asStranger().env, API_TOKEN: 'another-made-up-value' } };
  expect((await project.checks('--run', elsewhere)).verdict).toBe('met');
});

function secretsOf(files) {
  const { root } = new Folder(files);
  return new Secrets({ ...NODE_HOST, variables: () => ({}) }, root, root, []);
}

test.each([
  [`got ${SECRET}`, 'got ***'],
  ["assert 'made-up...67890' == 1", "assert '***...***' == 1"],
  ['at postgres://app:p@ss@db.invalid/app', 'at postgres://app:***@db.invalid/app'],
  ['hunter22 was refused', '*** was refused'],
  ['production is true...', 'production is true...'],
])('%j is shown as %j', (text, shown) => {
  const env = `\ufeffexport API_KEY="${SECRET}"\r\nDB=mysql://u:hunter22@db.invalid\r\nMODE=production\r\nUSE_TOKEN=true\r\n`;
  expect(secretsOf({ '.env': env }).mask(text)).toBe(shown);
});

test('a name keeps what its own file spells out', () => {
  const name = 'postgres parses http://a:b@c.invalid';
  const secrets = secretsOf({ '.env': 'DB_PASSWORD=postgres\n', 'a.test.js': `test('${name}')` });
  expect(secrets.maskName({ file: 'a.test.js', name })).toBe(name);
  expect(secrets.maskName({ file: 'other.test.js', name })).toMatch(/^\*\*\* parses/);
});

test('records stay out of npm pack', async () => {
  const project = await startedProject({
    'package.json': { name: 'price', version: '1.0.0' },
    [TESTS]: testFile(HALF_TEST),
  });
  const [{ files }] = Object.values(JSON.parse(execSync('npm pack --dry-run --json', { cwd: project.root })));
  expect(files.map(({ path }) => path).sort()).toEqual(['package.json', 'price.js', TESTS]);
});
