import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { posix, sep } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Mirror } from '../../server/src/base/host/mirror';
import { Folder } from '../support/folder.mjs';

const PATHS = ['top', 'a/one', 'a/two', 'a/b/three', 'c/d/four'];
const path = fc.constantFrom(...PATHS);

/** What a run may do in the copy, or a build in the original. Each text has a length of its own. */
const MISCHIEF = {
  rewrites: ({ copy }, at) => copy.write({ [at]: 'rewritten by the run' }),
  removes: ({ copy }, at) => rmSync(copy.path(at), { force: true }),
  adds: ({ copy }, at) => copy.write({ [`${at}.cache/left`]: '' }),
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
});

const fileFor = (kind) =>
  kind === 'original' ? { kind } : { kind: 'content', bytes: Buffer.from(kind), isExecutable: false };

const withFolders = (name) => (name === '.' ? [] : [name, ...withFolders(posix.dirname(name))]);

test('a mirror holds exactly the files shown, with no empty folder, whatever happened before', () =>
  fc.assert(
    fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      const original = new Folder(Object.fromEntries(PATHS.map((name) => [name, name])));
      const copy = new Folder();
      const mirror = new Mirror(copy.root, original.root);

      for (const { version, mischief, at } of steps) {
        const wanted = Object.entries(version);
        const before = original.contents();
        mirror.undoChanges();
        mirror.removeOutdated();
        mirror.show(new Map(wanted.map(([name, kind]) => [name, fileFor(kind)])));

        const found = readdirSync(copy.root, { recursive: true }).map((name) => name.replaceAll(sep, '/'));
        expect(new Set(found)).toEqual(new Set(Object.keys(version).flatMap(withFolders)));
        for (const [name, kind] of wanted) {
          expect(copy.read(name)).toBe(kind === 'original' ? original.read(name) : kind);
        }
        expect(original.contents()).toEqual(before);

        MISCHIEF[mischief]({ copy, original }, at);
      }
    }),
    { numRuns: 60 },
  ));
