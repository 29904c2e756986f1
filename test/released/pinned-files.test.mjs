// One task as two releases stored it. It began with two uncommitted files, of which local.ini is no test.
// a33d917 copied both into the task's folder. 30a639a names its base, and keeps that one in the user's folder.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Folder } from '../support/folder.mjs';
import { HALF, PRICE, startedProject } from '../support/task.mjs';
import withBase from './30a639a.json';
import withSteps from './3118564.json';
import withoutBase from './a33d917.json';

function restore(release, { userFolder = {} }) {
  const folder = Folder.copyOf(join(import.meta.dirname, release, 'start'));
  folder.commitAtFixedTime('.');
  folder.git('checkout', '-qb', 'work');
  folder.write(Folder.copyOf(join(import.meta.dirname, release, 'end')).contents());
  const key = createHash('sha256').update(folder.path('.git')).digest('hex').slice(0, 24);
  const stored = JSON.stringify(userFolder).replaceAll('<root>', folder.root).replaceAll('<repository>', key);
  const env = { XDG_DATA_HOME: new Folder(JSON.parse(stored)).root };
  const ask = async (...args) => (await folder.goalpost(...args, '--format', 'json', { env })).json();
  return { folder, ask };
}

describe.each([
  ['a33d917', withoutBase],
  ['30a639a', withBase],
])('as %s stored it', (release, released) => {
  test('it keeps its id and its receipt, and is decided as it was', async () => {
    const { folder, ask } = restore(release, released);
    expect((await folder.goalpost('audit')).out).toMatch(/is current/);
    const decided = await ask('checks');
    expect(decided).toMatchObject({ version: released.version, verdict: 'met' });
    expect(decided.checks[0].tests).toMatchObject({ fixed: [HALF], accepted: [{ name: 'tax' }] });
    expect(JSON.stringify(decided)).not.toContain('local.ini');
  });

  test('it is still held to its tests', async () => {
    const { folder, ask } = restore(release, released);
    folder.edit('price.js', 'ceil', 'floor');
    folder.edit('test/price.test.js', '(3), 2', '(3), 1');
    expect((await ask('checks')).verdict).toBe('unmet');
  });

  test('it follows main', async () => {
    const { folder, ask } = restore(release, released);
    folder.commit();
    folder.git('checkout', '-q', '-');
    folder.write({ 'test/other.test.js': "require('node:test')('other', () => {});\n" });
    folder.commit();
    folder.git('checkout', '-q', 'work');
    folder.git('rebase', '-q', '-');
    expect(await ask('checks')).toMatchObject({ version: released.version, verdict: 'met' });
  });
});

test('lint names the file that is no test, and the task can be decided without it', async () => {
  const { folder, ask } = restore('a33d917', withoutBase);
  const { out } = await folder.goalpost('lint');
  const named = [...out.matchAll(/(pinned\/\w+\.json) holds the text of (\S+),/g)];
  expect(named.map(([, , file]) => file)).toEqual(['"local.ini"']);

  folder.remove(`.goalpost/halves-round-up/${named[0][1]}`);
  expect((await folder.goalpost('lint', '--strict')).code).toBe(0);
  expect((await ask('checks')).verdict).toBe('met');
  expect((await restore('30a639a', withBase).folder.goalpost('lint', '--strict')).code).toBe(0);
});

test('what ffae6af stored of the files that git ignored at the start still tells new ones from them', async () => {
  const folder = await startedProject({ '.gitignore': 'old.js\nnew.js\n' });
  const key = createHash('sha256').update(folder.root).digest('hex').slice(0, 24);
  const data = new Folder({ [`goalpost/folders/${key}/ignored/halves-round-up.json`]: '["old.js"]' });
  const decideWith = async (name) => {
    folder.write({
      [name]: PRICE.replace('floor', 'ceil'),
      'price.js': `module.exports = require('./${name}');`,
    });
    return (await folder.checks('halves-round-up', '--run', { env: { XDG_DATA_HOME: data.root } })).verdict;
  };
  expect([await decideWith('old.js'), await decideWith('new.js')]).toEqual(['met', 'unknown']);
});

test('a plan, as 3118564 stored it, keeps its claims, its confirmation and its receipt', async () => {
  const { folder, ask } = restore('3118564', withSteps);
  expect((await folder.goalpost('audit')).out).toMatch(/is current/);
  expect(await ask('checks', '--run')).toMatchObject(withSteps);

  folder.edit('parts/price.js', '1', '2');
  folder.edit('test/all.test.js', 'price(), 1', 'price(), 2');
  expect((await ask('checks', '--run')).steps[0]).toMatchObject({ key: 'price', state: 'broken' });
});
