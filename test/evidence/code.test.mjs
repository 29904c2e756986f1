// What counts as a change to the code.
import { chmodSync, mkdirSync, renameSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fingerprintOfCode, listCommit, listWorkTree } from '../../server/src/change/code-listing';
import { NODE_HOST } from '../../server/src/base/host/host';
import { finding, goal } from '../support/documents.mjs';
import { newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { FAILING, PASSING, Project } from '../support/project.mjs';

const FILES = { 'a.js': 'a', 'lib/b.js': 'b', '.gitignore': 'build/\n', 'goal/goal.json': goal() };

const fingerprintOf = async (folder) => fingerprintOfCode(await listWorkTree(newWorkspace(), folder.root));

function repository(files = FILES) {
  const folder = new Folder(files);
  folder.commit();
  return folder;
}

function withSubmodule() {
  const folder = repository();
  folder.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    '-q',
    'add',
    repository({ 'c.js': 'c' }).root,
    'vendor',
  );
  folder.commit();
  return folder;
}

describe('the fingerprint changes', () => {
  test.each([
    ['an edit', (folder) => folder.write({ 'a.js': 'A' })],
    ['a new file', (folder) => folder.write({ 'new/c.js': '' })],
    ['a removal', (folder) => folder.remove('lib')],
    ['a rename', (folder) => renameSync(folder.path('a.js'), folder.path('c.js'))],
    ['a mode', (folder) => chmodSync(folder.path('a.js'), 0o755)],
    ['a link', (folder) => symlinkSync('nowhere', folder.path('link'))],
    ['an odd name', (folder) => folder.write({ 'é "q"\\\n\t😀': '' })],
    ['code beside a goal', (folder) => folder.write({ 'goal/slug.js': '' })],
    ["code in a folder that is named as a goal's", (folder) => folder.write({ 'goal/archive/zip.go': '' })],
    ["another program's goal.json", (folder) => folder.write({ 'robot/goal.json': { x: 1 } })],
    ["another program's findings", (folder) => folder.write({ 'scan/findings/a.json': {} })],
  ])('with %s, and committing that changes it no further', async (_, change) => {
    const folder = repository();
    const before = await fingerprintOf(folder);
    change(folder);
    const after = await fingerprintOf(folder);
    expect(after).not.toBe(before);

    folder.commit();
    expect(await fingerprintOf(folder)).toBe(after);
    expect(fingerprintOfCode(await listCommit(newWorkspace(), folder.root, 'HEAD'))).toBe(after);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])(
    'with an edit that %s hides from git',
    async (flag) => {
      const folder = repository();
      const before = await fingerprintOf(folder);
      folder.git('update-index', flag, 'a.js');
      expect(await fingerprintOf(folder)).toBe(before);

      folder.write({ 'a.js': 'A' });
      expect(await fingerprintOf(folder)).not.toBe(before);
    },
  );

  test('with an edit that a file monitor hides, and the monitor is never run', async () => {
    const folder = repository();
    const before = await fingerprintOf(folder);
    writeFileSync(folder.path('.git/monitor'), '#!/bin/sh\ntouch .git/ran\nprintf "token\\0"\n', {
      mode: 0o755,
    });
    folder.git('config', 'core.fsmonitor', '.git/monitor');
    folder.write({ 'a.js': 'A' });
    expect(await fingerprintOf(folder)).not.toBe(before);
    expect(folder.has('.git/ran')).toBe(false);
  });

  test('with each edit inside a submodule', async () => {
    const folder = withSubmodule();
    const seen = [await fingerprintOf(folder)];
    expect(fingerprintOfCode(await listCommit(newWorkspace(), folder.root, 'HEAD'))).toBe(seen[0]);
    for (const text of ['one', 'two']) {
      folder.write({ 'vendor/c.js': text });
      seen.push(await fingerprintOf(folder));
    }
    expect(new Set(seen).size).toBe(3);
  });
});

test.each([
  ['an ignored file', (folder) => folder.write({ 'build/out.js': '' })],
  ['a touched file', (folder) => utimesSync(folder.path('a.js'), 1, 1)],
  ['an empty folder', (folder) => mkdirSync(folder.path('empty'))],
  ['an edit of the goal', (folder) => folder.write({ 'goal/goal.json': goal(['law']) })],
  [
    'a second goal, with a finding',
    (folder) => folder.write({ 'u/goal.json': goal(), 'u/findings/a.json': finding('a', 'cost') }),
  ],
  ['a lock', (folder) => folder.write({ 'goal/.run-lock/owner': 'someone' })],
  ['a worktree inside this one', (folder) => folder.git('worktree', 'add', '-q', 'trees/other')],
  [
    'a staged edit that was undone',
    (folder) => (folder.write({ 'a.js': 'A' }), folder.git('add', '-A'), folder.write({ 'a.js': 'a' })),
  ],
  [
    'CRLF that git converts',
    (folder) => (folder.git('config', 'core.autocrlf', 'true'), folder.write({ '.gitignore': 'build/\r\n' })),
  ],
  [
    'a mode that git is told to ignore',
    (folder) => (
      folder.git('config', 'core.fileMode', 'false'),
      folder.git('update-index', '--assume-unchanged', 'a.js'),
      chmodSync(folder.path('a.js'), 0o755)
    ),
  ],
])('the fingerprint stays with %s', async (_, change) => {
  const folder = repository();
  const before = await fingerprintOf(folder);
  change(folder);
  expect(await fingerprintOf(folder)).toBe(before);
});

test("taking it leaves git's index and objects alone", async () => {
  const folder = repository();
  folder.write({ 'a.js': 'A', 'new.js': 'new' });
  utimesSync(folder.path('lib/b.js'), 1, 1);
  const state = () => [Folder.namesIn(folder.path('.git')), statSync(folder.path('.git/index')).ctimeMs];
  const before = state();
  await fingerprintOf(folder);
  expect(state()).toEqual(before);
});

test('any work tree has the fingerprint of the commit that is made from it', async () => {
  const names = ['a', 'a.b', 'a-b/c', 'a0/c', 'b/a', 'é', '\uffee', '😀', 'Z z'];
  const edits = fc.dictionary(fc.constantFrom(...names), fc.constantFrom('one', 'two', null));
  const folder = repository();
  await fc.assert(
    fc.asyncProperty(edits, async (change) => {
      for (const [name, text] of Object.entries(change))
        if (text !== null) folder.write({ [name]: text });
        else if (folder.has(name)) folder.remove(name);
      const uncommitted = await fingerprintOf(folder);
      folder.git('add', '-A');
      folder.git('commit', '-qm', 'Save', '--allow-empty');
      expect(fingerprintOfCode(await listCommit(newWorkspace(), folder.root, 'HEAD'))).toBe(uncommitted);
    }),
    { numRuns: 15 },
  );
});

describe('where the code cannot be told, a result is unknown and says why', () => {
  const withHost = (overrides) => (project) => (project.options = { host: { ...NODE_HOST, ...overrides } });
  const unlistable = async (folder, args, input) => ({
    ...(await NODE_HOST.git(folder, args, input)),
    ...(args.includes('status') && { warning: "could not open directory 'secret/': Permission denied" }),
  });

  test.each([
    ['a damaged index', (project) => project.write({ '.git/index': 'rubbish' }), 'git refused'],
    ['a damaged repository', (project) => project.remove('.git/HEAD'), 'is damaged'],
    [
      'a name that is not UTF-8',
      (project) => writeFileSync(Buffer.concat([Buffer.from(project.path('x')), Buffer.of(255)]), ''),
      'not UTF-8',
    ],
    ['a folder that cannot be listed', withHost({ git: unlistable }), 'Permission denied'],
    [
      'a file that cannot be read',
      (project) => {
        project.write({ 'test.sh': `# Edited.\n${PASSING}` });
        withHost({ folderEntryAt: () => ({ kind: 'unreadable', cause: 'permission is denied' }) })(project);
      },
      'test.sh cannot be read: permission is denied',
    ],
  ])('%s', async (_, damage, cause) => {
    const project = await Project.proved();
    damage(project);
    const unknown = { verdict: 'unknown', checks: [{ note: expect.stringContaining(cause) }] };
    expect(await project.summary()).toMatchObject({ ...unknown, current: null });
    expect(await project.run('checks', { run: true })).toMatchObject(unknown);
    expect(await project.run('audit')).toMatchObject({
      current: null,
      reason: expect.stringContaining(cause),
    });
  });

  test('git is missing', async () => {
    const project = await Project.proved();
    const { out } = await project.goalpost('topics', '--format', 'json', {
      env: { PATH: project.path('nowhere') },
    });
    expect(JSON.parse(out).topics[0].checks[0]).toMatchObject({
      status: 'unknown',
      note: 'exit 0, but git is not on the path',
    });
  });

  test('the workspace is not trusted', async () => {
    const project = await Project.proved();
    project.options = { trusted: false };
    expect((await project.summary()).checks[0].note).toContain('untrusted');
  });
});

test.each([
  ['there is no repository', (project) => project.remove('.git'), 'no git repository'],
  [
    'git ignores the folder',
    (project) => project.write({ '.gitignore': 'scratch\n' }),
    'git ignores the folder',
  ],
])('a result is true only of its moment where %s', async (_, untrack, cause) => {
  const project = await Project.create({}, { goal: 'other' });
  project.write({ 'scratch/test.sh': PASSING });
  untrack(project);
  project.goal = 'scratch/goal';
  await project.goalpost('init', project.goal, '--command', 'sh test.sh', '--run-in', 'scratch');

  const { result, warnings } = await project.done('prove', { run: true });
  expect(result.verdict).toBe('met');
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`only of the moment it ran.*${cause}`))]);

  project.write({ 'scratch/test.sh': FAILING });
  expect(await project.summary()).toMatchObject({ verdict: 'unknown', current: null });
});
