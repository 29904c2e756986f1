// A run of only some files gives the verdict that whole runs give. GOALPOST_PARTIAL_RUNS says how many changes to try.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Suite } from '../../server/src/change/suite';
import { COUNTED_SUITES } from '../support/counted-suites.mjs';
import { Folder } from '../support/folder.mjs';
import { Repository } from '../support/task.mjs';

// Go compiles its standard library the first time.
vi.setConfig({ testTimeout: 400_000 });

const FILES = ['a', 'b', 'c'];
const OWN_VALUE = { a: 1, b: 1, c: 1 };

/** What a change does to one file's test, and to the value that it checks. */
const EDITS = {
  nothing: () => ({}),
  breaks: (name) => ({ values: { [name]: 2 } }),
  rewrites: (name) => ({ values: { [name]: 2 }, tests: { [name]: 2 } }),
  skips: (name) => ({ tests: { [name]: 'skip' } }),
  deletes: (name) => ({ values: { [name]: 2 }, tests: null }),
  'adds a fix': (name) => ({ values: { [`${name}2`]: 1 }, tests: { [name]: 1, [`${name}2`]: 1 } }),
  'adds a test alone': (name) => ({ tests: { [name]: 1, [`${name}2`]: 1 } }),
};

const change = fc.record({
  runner: fc.constantFrom(...Object.keys(COUNTED_SUITES)),
  hasTarget: fc.boolean(),
  edits: fc.tuple(
    fc.constantFrom(...Object.keys(EDITS)),
    fc.constantFrom('nothing', 'nothing', ...Object.keys(EDITS)),
  ),
});
const changes = fc.sample(change, Number(process.env.GOALPOST_PARTIAL_RUNS ?? 6));

async function decide(project, isWhole) {
  const { run } = Suite.prototype;
  const spy = vi.spyOn(Suite.prototype, 'run').mockImplementation(function (label, place, only) {
    return run.call(this, label, place, isWhole ? undefined : only);
  });
  const { verdict, tests } = await project.checks().finally(() => spy.mockRestore());
  const sorted = Object.entries(tests).map(([group, list]) => [
    group,
    list.map((each) => JSON.stringify(each)).sort(),
  ]);
  return { verdict, ...Object.fromEntries(sorted) };
}

test.each(changes.map((each) => [JSON.stringify(each), each]))(
  '%s',
  async (_name, { runner, hasTarget, edits }) => {
    const { command, files, source, testFile } = COUNTED_SUITES[runner];
    const log = new Folder().path('log');
    const testFiles = FILES.map((name) => testFile(name, { [name]: 1 }, log));
    const project = new Repository(
      Object.assign({ ...files }, source({ ...OWN_VALUE, c: hasTarget ? 0 : 1 }), ...testFiles),
    );
    await project.start('--test', command());

    const values = { ...OWN_VALUE, other: 1 };
    for (const [at, edit] of edits.entries()) {
      const made = EDITS[edit](FILES[at]);
      Object.assign(values, made.values);
      if (made.tests) project.write(testFile(FILES[at], made.tests, log));
      if (made.tests === null) project.remove(Object.keys(testFiles[at])[0]);
    }
    project.write(source(values));
    expect(await decide(project, false)).toEqual(await decide(project, true));
  },
);

test('where files share a process, a test file cannot cover for what the change broke in another', async () => {
  const { command, files, source, testFile } = COUNTED_SUITES.Mocha;
  const log = new Folder().path('log');
  const project = new Repository({
    ...files,
    ...source({ a: 0, b: 1 }),
    ...testFile('a', { a: 1 }, log),
    ...testFile('b', { b: 1 }, log),
  });
  await project.start('--test', command());
  project.write(source({ a: 1, b: 2 }));
  project.edit('test/a.test.js', /$/, 'values.b = 1;');
  expect((await project.checks()).tests.broken).toMatchObject([{ name: 'b' }]);
});
