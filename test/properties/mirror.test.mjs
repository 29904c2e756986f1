import { chmodSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanTree } from '../../server/src/base/host/file-trees';
import { Mirror } from '../../server/src/base/host/mirror';
import { addToTree } from '../../server/src/change/copy/relocation';
import { Folder } from '../support/folder.mjs';

const PATHS = ['top', 'a/one', 'a/two', 'a/b/three', 'c/one', 'c/d/four'];
const path = fc.constantFrom(...PATHS);
const AS_IT_IS = {
  revision: 0,
  rewriteFile: (_from, bytes) => bytes,
  rewriteLink: (_from, target) => target,
};

/** What a run may do in the copy, or a build in the original. */
const MISCHIEF = {
  rewrites: ({ copy }, at) => copy.write({ [at]: 'rewritten by the run' }),
  'rewrites, keeping size and time': ({ copy }, at) => {
    if (!copy.has(at)) return;
    const { mtime } = statSync(copy.path(at));
    copy.edit(at, /^./, '#');
    utimesSync(copy.path(at), mtime, mtime);
  },
  removes: ({ copy }, at) => rmSync(copy.path(at), { force: true }),
  adds: ({ copy }, at) => copy.write({ [`${at}.cache/left`]: '' }),
  'leaves a read-only folder': ({ copy }) => {
    copy.write({ 'locked/left': '' });
    chmodSync(copy.path('locked'), 0o500);
  },
  'moves a folder onto another': ({ copy }) => {
    rmSync(copy.path('c'), { recursive: true, force: true });
    if (copy.has('a')) renameSync(copy.path('a'), copy.path('c'));
  },
  'links to the original': ({ copy, original }) => {
    rmSync(copy.path('a'), { recursive: true, force: true });
    symlinkSync(original.path('a'), copy.path('a'), 'junction');
  },
  'changes the original': ({ original }, at) => original.write({ [at]: `${original.read(at)}!` }),
};

const step = fc.record({
  version: fc.dictionary(path, fc.constantFrom('original', 'old', 'older')),
  mischief: fc.constantFrom(...Object.keys(MISCHIEF)),
  at: path,
  // As after a kill, the next has only the stamps of some earlier time.
  isSaved: fc.boolean(),
});

const withFolders = (name) => (name === '.' ? [] : [name, ...withFolders(posix.dirname(name))]);

async function treeOf(original, version) {
  const tree = new Map();
  for (const [name, kind] of Object.entries(version)) {
    const { node } = await scanTree(original.path(name), { skips: () => false });
    addToTree(
      tree,
      name.split('/'),
      kind === 'original' ? node : { kind: 'external', revision: kind.length * 10 + PATHS.indexOf(name) },
    );
  }
  return tree;
}

test('a mirror holds exactly the files shown, whatever happened before', () =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 6 }), async (steps) => {
      const original = new Folder(Object.fromEntries(PATHS.map((name) => [name, name])));
      const copy = new Folder();
      let stamps = [];

      for (const { version, mischief, at, isSaved } of steps) {
        const before = original.contents();
        const mirror = new Mirror(copy.root, AS_IT_IS, stamps);
        await mirror.show(await treeOf(original, version), async (lacking) => {
          const names = lacking.map((each) => each.slice(copy.root.length + 1));
          for (const name of names) copy.write({ [name]: version[name] + name });
        });
        if (isSaved) stamps = [...mirror.stamps];

        const found = readdirSync(copy.root, { recursive: true }).map((name) => name.replaceAll(sep, '/'));
        expect(new Set(found)).toEqual(new Set(Object.keys(version).flatMap(withFolders)));
        for (const [name, kind] of Object.entries(version)) {
          expect(copy.read(name)).toBe(kind === 'original' ? original.read(name) : kind + name);
        }
        expect(original.contents()).toEqual(before);

        // The clock of files' times moves in ticks, and no run starts within one.
        await setTimeout(12);
        MISCHIEF[mischief]({ copy, original }, at);
      }
      if (copy.has('locked')) chmodSync(copy.path('locked'), 0o700);
    }),
    { numRuns: 60 },
  ));

test('what is unchanged is not written again', async () => {
  const original = new Folder({ one: '1', two: '2' });
  const mirror = new Mirror(new Folder().root, AS_IT_IS, []);
  const show = async () => mirror.show((await scanTree(original.root, { skips: () => false })).node);
  await show();
  original.write({ two: '22' });
  await show();
  expect(mirror.written).toBe(3);
});
