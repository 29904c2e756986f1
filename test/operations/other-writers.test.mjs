// Agents, git and a second Goalpost change a topic at any moment.
import { readFileSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import stubborn from 'stubborn-fs';
import { describe, expect, test, vi } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { finding, goal, json, urn } from '../support/documents.mjs';
import {
  codesIn,
  GOAL,
  idOf,
  LOG,
  membersPath,
  newWorkspace,
  snapshotPath,
  TestTopic,
} from '../support/engine.mjs';

const a = goal();
const b = goal(['cost']);
const c = goal(['risk']);
const [A, B, C] = [a, b, c].map(idOf);
const MADE_UP = 'gv-0123456789ab';
const FINDING = 'reports/t/findings/b.json';
const VERDICT = { verdict: 'survived', basis: 'Again.' };

/** One workspace for all of a test's operations, as a server has. */
function longLived(topic, options) {
  topic.workspace = newWorkspace(options);
  return topic.workspace;
}

/** A host that lets another writer in just before its nth call of one kind on one file. */
function before(call, path, interfere, nth = 1) {
  let calls = 0;
  const hooked = (...args) => {
    if (args[0] === path && ++calls === nth) interfere();
    return NODE_HOST[call](...args);
  };
  return { host: { ...NODE_HOST, [call]: hooked } };
}

describe('a write rests on the bytes that it read', () => {
  test('a workspace that no watcher told reads again before it writes', async () => {
    const topic = new TestTopic();
    longLived(topic);
    await topic.run('status');
    topic.write({ 'reports/t/findings/e.json': finding('e', 'cost') });
    expect((await topic.run('update')).members).toContain(urn('e'));
  });

  test.each([
    ['reshape', { add: ['law'], rationale: 'r' }, 'swap', GOAL],
    ['verify', { finding: 'b', ...VERDICT }, 'swap', FINDING],
    ['snapshot', {}, 'create', snapshotPath(A)],
  ])('%s leaves alone what is saved at the last moment', async (operation, args, call, name) => {
    const topic = new TestTopic();
    longLived(
      topic,
      before(call, topic.path(name), () => topic.write({ [name]: 'late' })),
    );
    await expect(topic.run(operation, args)).rejects.toThrow(/left alone|never overwritten/);
    expect(topic.read(name)).toBe('late');
  });

  test('a writer that gets in between the comparison and the rename keeps its text', async () => {
    const topic = new TestTopic();
    const { renameSync } = stubborn.retry;
    const spy = vi.spyOn(stubborn.retry, 'renameSync').mockImplementation((options) => (from, to) => {
      if (to === topic.path(FINDING)) topic.write({ [FINDING]: (spy.mockRestore(), 'late') });
      renameSync(options)(from, to);
    });
    await expect(topic.run('verify', { finding: 'b', ...VERDICT })).rejects.toThrow('left alone');
    expect(topic.read(FINDING)).toBe('late');
  });

  test.each(['findings', 'archive'])('a move leaves alone what lands in %s/ meanwhile', async (folder) => {
    const topic = new TestTopic();
    const name = `reports/t/${folder}/d.json`;
    longLived(
      topic,
      before('fileRevisionOf', topic.path('reports/t/findings/d.json'), () =>
        topic.write({ [name]: 'late' }),
      ),
    );
    await expect(topic.run('archive')).rejects.toThrow(/left alone|never overwritten/);
    expect([topic.read(name), topic.has('reports/t/findings/d.json')]).toEqual(['late', true]);
  });

  test.each([
    [FINDING, 'readWithRevision', (text) => text.replace('cost', 'law')],
    [membersPath(A), 'readDocument', (text) => text.replace('"excluded": []', `"excluded": ["${urn('a')}"]`)],
  ])('%s is not written from two readings that differ', async (name, call, change) => {
    const topic = new TestTopic();
    await topic.run('update');
    const late = change(topic.read(name));
    longLived(
      topic,
      before(call, topic.path(name), () => topic.write({ [name]: late }), 2),
    );
    await expect(topic.run('verify', { finding: 'b', ...VERDICT })).rejects.toThrow('being rewritten');
    expect(topic.read(name)).toBe(late);
  });

  test('a file that cannot be read is not replaced', async () => {
    const topic = new TestTopic({
      [snapshotPath(A)]: a,
      [GOAL]: Buffer.from(json(b), 'utf16le').fill(255, 0, 1),
    });
    const contents = topic.contents();
    await expect(topic.run('restore')).rejects.toThrow('cannot be read');
    expect(topic.contents()).toEqual(contents);
  });

  test('a goal that changes after it was read stops a write that rests on it', async () => {
    const topic = new TestTopic();

    longLived(
      topic,
      before('readWithRevision', topic.path(FINDING), () => topic.write({ [GOAL]: b })),
    );
    await expect(topic.run('update')).rejects.toThrow('goal.json changed while');
    expect(topic.has('reports/t/goals')).toBe(false);
  });

  test('success is what the disk says afterwards', async () => {
    const topic = new TestTopic();
    const swap = (path, ...rest) =>
      NODE_HOST.swap(path, ...rest) && (topic.write({ [FINDING]: 'mine' }), true);
    longLived(topic, { host: { ...NODE_HOST, swap } });
    await expect(topic.run('verify', { finding: 'b', ...VERDICT })).rejects.toThrow('changed it at once');
  });

  test.each([
    ['verify', { finding: 'b', ...VERDICT }, FINDING],
    ['update', {}, FINDING],
    ['update', {}, 'harness.config.json'],
    ['removeBom', {}, 'bom.json'],
  ])('%s neither saves nor rests on unsaved text', async (operation, args, name) => {
    const topic = new TestTopic({ 'bom.json': '\ufeff{}' });
    const contents = topic.contents();
    longLived(topic).setOpen(topic.path(name), topic.read(name).replace('{', '{ "mine": 1,'));
    await expect(topic.run(operation, { ...args, file: topic.path(name) })).rejects.toMatchObject({
      reason: 'unsaved',
      path: topic.path(name),
    });
    expect(topic.contents()).toEqual(contents);
  });

  test('of two files with one id, a verification goes to the one that is named', async () => {
    const topic = new TestTopic({ 'reports/t/findings/z.json': finding('b', 'cost') });
    const first = topic.read(FINDING);
    await expect(topic.run('verify', { finding: urn('b'), ...VERDICT })).rejects.toThrow(
      'b.json, z.json. Name the file',
    );
    await topic.run('verify', { finding: topic.path('reports/t/findings/z.json'), ...VERDICT });
    expect([topic.read(FINDING), topic.read('reports/t/findings/z.json')]).toEqual([
      first,
      expect.stringContaining('Again.'),
    ]);
  });
});

describe('two drafts', () => {
  async function twoDrafts() {
    const topic = new TestTopic();
    const workspace = longLived(topic);
    await topic.run('snapshot');
    workspace.setOpen(topic.path(GOAL), json(a));
    workspace.setOpen(topic.path(GOAL), json(b));
    topic.write({ [GOAL]: c });
    return topic;
  }

  test.each(['reshape', 'restore', 'update'])('%s writes nothing', async (operation) => {
    const topic = await twoDrafts();
    const contents = topic.contents();
    await expect(topic.run(operation, { rationale: 'r' })).rejects.toMatchObject({ reason: 'two-drafts' });
    expect(topic.contents()).toEqual(contents);
  });

  test.each([
    ['editor', b, c],
    ['disk', c, b],
  ])('choosing the %s keeps the other', async (keep, chosen, other) => {
    const topic = await twoDrafts();
    const { kept } = await topic.run('chooseDraft', { keep });
    expect([topic.read(GOAL), readFileSync(kept, 'utf8')]).toEqual([json(chosen), json(other)]);
  });
});

describe('the records say which version is current', () => {
  test('Restore keeps what it replaces', async () => {
    const topic = new TestTopic({ [snapshotPath(A)]: a, [GOAL]: b });
    expect(readFileSync((await topic.run('restore')).kept, 'utf8')).toBe(json(b));
  });

  test.each([
    [{}],
    [{ supersedes: B, revision: { rationale: 'Invented.', changed: [], date: '2026-01-01' } }],
  ])('a made-up stamp is a draft', async (more) => {
    const topic = new TestTopic();
    await topic.reshape({ drop: ['risk'] });
    const minted = topic.read(GOAL);
    const forged = { ...topic.json(GOAL), dimensions: ['risk'], version: MADE_UP, ...more };
    topic.write({ [GOAL]: forged });
    await topic.run('restore');
    expect(topic.read(GOAL)).toBe(minted);
    topic.write({ [GOAL]: forged });
    await topic.reshape({});
    expect([await topic.versions(), topic.read(LOG).includes(MADE_UP)]).toEqual([[A, B, C], false]);
  });

  test("an old version's file put back is a return to record", async () => {
    const topic = new TestTopic();
    await topic.reshape({ drop: ['risk'] });
    topic.copy(snapshotPath(A), GOAL);
    expect(await topic.run('status')).toMatchObject({ version: A, draft_of: B });
    expect(await codesIn(topic)).toEqual(['goal/unminted-change']);
    await topic.reshape({});
    expect(await topic.versions()).toEqual([A, B, A]);
  });

  test.each([
    ['Goalpost', (topic) => topic.reshape({ drop: ['risk'] })],
    [
      'the harness',
      (topic) => (
        topic.write({
          [snapshotPath(A)]: a,
          [GOAL]: {
            ...b,
            version: B,
            supersedes: A,
            revision: { rationale: 'Because.', changed: [], date: '2026-01-01' },
          },
        }),
        topic.run('status')
      ),
    ],
  ])('a restamp of what %s minted follows it, with no rationale until one is recorded', async (_, mint) => {
    const topic = new TestTopic();
    await mint(topic);
    topic.write({ [GOAL]: { ...topic.json(GOAL), dimensions: ['risk'], version: C } });
    const steps = async () =>
      (await topic.run('log')).versions
        .map(({ version, supersedes, revision }) => [version, supersedes, revision?.rationale])
        .slice(1);
    expect(await steps()).toEqual([
      [B, A, 'Because.'],
      [C, B, undefined],
    ]);
    expect(await codesIn(topic)).toContain('goal/restamped');
    await topic.reshape({ rationale: 'Repaired.' });
    expect(await steps()).toEqual([
      [B, A, 'Because.'],
      [C, B, 'Repaired.'],
    ]);
    expect(await codesIn(topic)).toEqual([]);
  });

  test.each([
    ['overwritten', (topic) => topic.write({ [GOAL]: b })],
    ['emptied', (topic) => topic.write({ [GOAL]: '' })],
    ['deleted', (topic) => topic.remove(GOAL)],
  ])('a new goal that was read once and then %s is restored, once', async (_, damage) => {
    const topic = new TestTopic();
    await topic.run('status');
    damage(topic);
    await topic.run('restore');
    expect(topic.read(GOAL)).toBe(json(a));
    await expect(topic.run('restore')).rejects.toThrow('No change');
  });

  test.each([['status'], ['update']])(
    'a version that the harness minted outlives an overwrite, once %s has read it',
    async (reading) => {
      const revision = { rationale: 'Because.', changed: [], date: '2026-01-01' };
      const topic = new TestTopic({
        [snapshotPath(A)]: a,
        [GOAL]: { ...b, version: B, supersedes: A, revision },
      });
      await topic.run(reading);
      topic.write({ [GOAL]: c });
      expect(await topic.run('status')).toMatchObject({ version: C, draft_of: B });
    },
  );

  test('a first version outlives the loss of its records and an overwrite together', async () => {
    const topic = new TestTopic({ [GOAL]: { ...a, version: A } });
    await topic.run('snapshot');
    topic.remove('reports/t/goals');
    topic.write({ [GOAL]: b });
    expect(await topic.run('status')).toMatchObject({ version: B, draft_of: A });
  });

  test('a restamped version that work was recorded under is not undone', async () => {
    const topic = new TestTopic();
    await topic.reshape({ drop: ['risk'] });
    topic.write({ [GOAL]: { ...topic.json(GOAL), dimensions: ['risk'], version: C } });
    await topic.run('update');
    await expect(topic.run('restore')).rejects.toThrow(`recorded under ${C}`);
  });

  test('a new goal is not started over the history of a lost one', async () => {
    const topic = new TestTopic({ [snapshotPath(A)]: a });
    topic.remove(GOAL);
    await expect(topic.run('init', { folder: topic.path('reports/t') })).rejects.toThrow('Run restore');
    expect(topic.has(GOAL)).toBe(false);
  });

  test('a reshape that was cut off is logged once, whatever rationale finishes it', async () => {
    const topic = new TestTopic();
    await topic.reshape({ drop: ['risk'] });
    topic.write({ [GOAL]: a });
    expect((await topic.done('reshape', { drop: ['risk'], rationale: 'Other.' })).warnings.join()).toContain(
      'cut off',
    );
    expect([await topic.versions(), topic.json(GOAL).version]).toEqual([[A, B], B]);
  });
});

describe('an exclusion ends only by Include', () => {
  test.each([
    ['a deleted members file', (topic) => topic.remove(membersPath(A))],
    [
      "the harness's reshape",
      (topic) =>
        topic.write({
          [snapshotPath(A)]: a,
          [GOAL]: { ...b, version: B, supersedes: A },
          [membersPath(B)]: { version: B, members: [], excluded: [] },
        }),
    ],
  ])('not by %s', async (_, change) => {
    const topic = new TestTopic();
    await topic.run('exclude', { findings: ['a'], reason: 'Another town.' });
    change(topic);
    const { result, report } = await topic.done('status');
    expect([result.excluded, report.at(-1)]).toEqual([[urn('a')], '  Title of a: Another town.']);
  });

  test('one that only a members file has is taken into the log', async () => {
    const topic = new TestTopic({ [membersPath(A)]: { version: A, members: [], excluded: [urn('a')] } });
    await topic.run('update');
    topic.remove(membersPath(A));
    expect((await topic.run('status')).excluded).toEqual([urn('a')]);
  });

  test('it is seen and lifted after its finding is archived or loses its dimension', async () => {
    const topic = new TestTopic();
    await topic.run('exclude', { findings: ['a', 'c'] });
    await topic.run('archive');
    await topic.run('unarchive', { finding: 'c' });
    await topic.reshape({ drop: ['risk'] });
    const { rows } = await topic.run('findings');
    expect(rows.filter(({ standing }) => standing === 'excluded').map(({ title }) => title)).toEqual([
      'Title of c',
      'Title of a',
    ]);
    expect((await topic.run('include', { findings: ['a.json', 'c'] })).excluded).toEqual([]);
    expect((await topic.run('status', { at: A })).excluded).toEqual([urn('a'), urn('c')]);
  });
});

describe('locks', () => {
  test('quick operations of one server wait for each other', async () => {
    const topic = new TestTopic();
    longLived(topic);
    await Promise.all(['a', 'b', 'c'].map((name) => topic.run('exclude', { findings: [name] })));
    expect((await topic.run('status')).members).toEqual([]);
  });

  test('a Goalpost whose pid went to another program has fallen silent', async () => {
    const topic = new TestTopic({
      'reports/t/.run-lock/owner': `goalpost host=${hostname()} pid=${process.pid}\n`,
    });
    utimesSync(topic.path('reports/t/.run-lock'), 0, Date.now() / 1000 - 60);
    await topic.run('update');
    expect(topic.has('reports/t/.run-lock')).toBe(false);
  });

  test.each(['.container.lock', '.projection-lock'])('%s is honoured', async (name) => {
    await expect(new TestTopic({ [`reports/t/${name}/owner`]: 'export\n' }).run('update')).rejects.toThrow(
      `export (${name})`,
    );
  });

  test('a writer that has lost its lock stops', async () => {
    const topic = new TestTopic();
    const steal = () => (
      topic.remove('reports/t/.run-lock'),
      topic.write({ 'reports/t/.run-lock/owner': 'thief' })
    );
    longLived(topic, before('create', topic.path(snapshotPath(A)), steal));
    await expect(topic.reshape({ drop: ['risk'] })).rejects.toThrow('took the lock');
    expect([topic.read('reports/t/.run-lock/owner'), topic.has(LOG)]).toEqual(['thief', false]);
  });
});
