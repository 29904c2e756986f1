// Puts the tests that need a person's decision in the form in which they are shown and accepted.
import {
  type ChangedTest,
  TEST_GROUPS,
  type TestGroup,
  type TestId,
  testIdOf,
  type TestOutcome,
  type TestsResult,
} from '../protocol/tests';
import { type Classified, noTests, type Observed } from './classify';
import type { CodeFiles } from './code-listing';
import type { Contents } from './contents';
import type { Expectations } from './expectations';
import { WHOLE_FILE } from './runners/reporters/records';
import type { Runs } from './runs';
import { testsWithinSource } from './test-files';
import { testKeyOf, WHOLE_SUITE } from './test-results';
import { changeToTest, editToTest, lineOfTest } from './test-text';
import type { Trees } from './trees';

const MOST_IN_A_FILE = 20;
const MOST_CHANGED = 200;
/** Of each list. Finding a test reads its file. */
const MOST_LOCATED = 200;

/** A file or the suite stands for its tests where it does not load as written, or where they are too many to list. */
function scopesFor(changed: readonly TestOutcome[], { asWritten, passedBefore }: Observed): TestOutcome[] {
  const byFile = new Map<string, TestOutcome[]>();
  for (const test of changed) {
    const inFile = byFile.get(test.file) ?? [];
    byFile.set(test.file, inFile);
    inFile.push(test);
  }
  const scopes = [...byFile].flatMap(([file, tests]) => {
    const reported = asWritten.testsIn({ file, name: WHOLE_FILE });
    const wasThere = reported.length > 0 || tests.some((test) => passedBefore.has(testKeyOf(test)));
    const hasNotLoaded = tests.length > 1 && wasThere && reported.every(({ name }) => name === WHOLE_FILE);
    const standsForThem = file !== '' && (hasNotLoaded || tests.length > MOST_IN_A_FILE);
    return standsForThem ? [{ file, name: WHOLE_FILE, message: tests[0]?.message }] : tests;
  });

  const hasSuiteLoaded = asWritten.isWholeCommand || asWritten.testsIn(WHOLE_SUITE).length > 0;
  const standsForAll = scopes.length > MOST_CHANGED || (!hasSuiteLoaded && scopes.length > 0);
  return standsForAll ? [{ ...WHOLE_SUITE, message: changed[0]?.message }] : scopes;
}

/** Not every test within a source file can be put back as it was. Where such a one is edited, that is shown as a change. */
export async function editedWithinSource(
  contents: Contents,
  { start, asWritten: now, isTestFile }: Trees,
  files: ReadonlySet<string>,
): Promise<TestOutcome[]> {
  const edited: TestOutcome[] = [];
  for (const file of [...files].filter((path) => start.get(path) !== now.get(path) && !isTestFile(path))) {
    const kept = new Set(testsWithinSource(await contents.textIn(now, file)));
    const isEdited = testsWithinSource(await contents.textIn(start, file)).some((test) => !kept.has(test));
    if (isEdited) {
      edited.push({ file, name: WHOLE_FILE, message: 'a test within this source file was edited' });
    }
  }
  return edited;
}

/** Gives tests their lines in some code, reading each file once. */
export function locatorIn(
  contents: Contents,
  code: CodeFiles,
): <T extends TestOutcome>(tests: readonly T[]) => Promise<T[]> {
  const linesByFile = new Map<string, string[]>();

  return async <T extends TestOutcome>(tests: readonly T[]) => {
    const located: T[] = [];
    for (const test of tests.slice(0, MOST_LOCATED)) {
      const lines = linesByFile.get(test.file) ?? (await contents.textIn(code, test.file)).split('\n');
      linesByFile.set(test.file, lines);
      const line = lineOfTest(lines, test);
      located.push(line === undefined ? test : { ...test, line: line + 1 });
    }
    return [...located, ...tests.slice(MOST_LOCATED)];
  };
}

/** Where its own file is as it was, the change is in a helper, a fixture or a setting. Empty where that cannot be told. */
function fileThatChanged({ now, changedFiles }: Trees, held: CodeFiles, test: TestId): string {
  if (held.get(test.file) !== now.get(test.file)) return test.file;

  const differing = changedFiles.filter((path) => held.get(path) !== now.get(path));
  const edited = differing.find((path) => held.has(path) && now.has(path));
  const deleted = differing.find((path) => held.has(path));
  const added = differing.length === 1 ? differing[0] : undefined;
  return edited ?? deleted ?? added ?? '';
}

/** A test's before and after, against the code that holds it. */
async function describeChange(
  { contents, secrets }: Runs,
  trees: Trees,
  held: CodeFiles,
  test: TestOutcome,
): Promise<Omit<ChangedTest, 'passing'>> {
  const file = fileThatChanged(trees, held, test);
  const textIn = async (code: CodeFiles): Promise<string> => secrets.mask(await contents.textIn(code, file));
  return { ...test, ...changeToTest(test, await textIn(held), await textIn(trees.now)), changed_in: file };
}

/** An emptied test still passes as it was written, but the next change will not be held to that. */
async function findEdited(
  { contents, secrets }: Runs,
  trees: Trees,
  { now, asWritten }: Observed,
): Promise<ChangedTest[]> {
  const edited: ChangedTest[] = [];
  for (const file of trees.changedFiles.filter((path) => trees.start.has(path))) {
    const tests = asWritten
      .testsIn({ file, name: WHOLE_FILE })
      .filter((test) => test.status === 'passed' && now.passes(test));
    if (tests.length === 0 || edited.length >= MOST_CHANGED) continue;

    const linesIn = async (code: CodeFiles): Promise<string[]> =>
      secrets.mask(await contents.textIn(code, file)).split(/\r?\n/);
    const old = await linesIn(trees.start);
    const current = await linesIn(trees.now);
    for (const test of tests) {
      const edit = editToTest(test, old, current);
      if (edit) edited.push({ ...testIdOf(test), ...edit, passing: 1, changed_in: file });
    }
  }
  return edited;
}

/** The changed tests as they are shown and accepted. */
export function scopesOfChanged(changed: readonly TestOutcome[], observed: Observed): ChangedTest[] {
  return scopesFor(changed, observed).map((test) => ({ ...test, passing: observed.now.passingIn(test) }));
}

/** Gives each test its line, and each one whose text has changed its before and after. */
export async function describeTests(
  runs: Runs,
  { expected, trees, observed }: { expected: Expectations; trees: Trees; observed: Observed },
  groups: Classified,
  claimedCode: ReadonlyMap<string, CodeFiles>,
): Promise<Pick<TestsResult, TestGroup | 'changed' | 'edited' | 'accepted'>> {
  const locate = locatorIn(runs.contents, trees.now);
  const describe = async (
    tests: ChangedTest[],
    heldIn: (test: TestId) => CodeFiles,
  ): Promise<ChangedTest[]> => {
    const described: ChangedTest[] = [];
    for (const test of await locate(tests)) {
      described.push({ ...test, ...(await describeChange(runs, trees, heldIn(test), test)) });
    }
    return described;
  };

  const located = noTests();
  for (const group of TEST_GROUPS) located[group] = await locate(groups[group]);
  const accepted = expected.accepted.flatMap(({ tests }, at) =>
    tests.filter((test) => expected.acceptanceOf(test) === at),
  );
  const edited = await findEdited(runs, trees, observed);
  return {
    ...located,
    changed: await describe(
      scopesOfChanged(groups.changed, observed),
      (test) =>
        claimedCode.get(testKeyOf(test)) ?? trees.accepted[expected.acceptanceOf(test) ?? -1] ?? trees.start,
    ),
    accepted: await describe(accepted, () => trees.start),
    edited: await locate(edited.filter((test) => expected.acceptanceOf(test) === undefined)),
  };
}
