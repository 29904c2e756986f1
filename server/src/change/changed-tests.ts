// Puts the tests that need a person's decision in the form in which they are shown and accepted.
import { TEST_GROUPS, type ChangedTest, type TestGroup, type TestOutcome } from '../protocol/tests';
import { noTests, type Classified, type Observed } from './classify';
import type { CodeFiles } from './code-listing';
import type { Contents } from './contents';
import type { Expectations } from './expectations';
import { WHOLE_FILE } from './runners/reporters/records';
import { testsWithinSource } from './test-files';
import { WHOLE_SUITE, type TestResults } from './test-results';
import { changeToTest, lineOfTest } from './test-text';
import type { Trees } from './trees';

const MOST_IN_A_FILE = 20;
const MOST_CHANGED = 200;
/** Of each list. Finding a test reads its file. */
const MOST_LOCATED = 200;

/** A file or the suite stands for its tests where it does not load as written, or where they are too many to list. */
function scopesFor(changed: readonly TestOutcome[], asWritten: TestResults): TestOutcome[] {
  const byFile = new Map<string, TestOutcome[]>();
  for (const test of changed) {
    const inFile = byFile.get(test.file) ?? [];
    byFile.set(test.file, inFile);
    inFile.push(test);
  }
  const scopes = [...byFile].flatMap(([file, tests]) => {
    const hasNotLoaded =
      tests.length > 1 &&
      asWritten.testsIn({ file, name: WHOLE_FILE }).every(({ name }) => name === WHOLE_FILE);
    const standsForThem = file !== '' && (hasNotLoaded || tests.length > MOST_IN_A_FILE);
    return standsForThem ? [{ file, name: WHOLE_FILE, message: tests[0]?.message }] : tests;
  });

  const hasSuiteLoaded = asWritten.isWholeCommand || asWritten.testsIn(WHOLE_SUITE).length > 0;
  const standsForAll = scopes.length > MOST_CHANGED || (!hasSuiteLoaded && scopes.length > 0);
  return standsForAll ? [{ ...WHOLE_SUITE, message: changed[0]?.message }] : scopes;
}

/** A source file cannot be put back as it was. So where a test within one is edited, that is shown as a change. */
export async function editedWithinSource(
  contents: Contents,
  { start, now, isTestFile }: Trees,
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
): (tests: readonly TestOutcome[]) => Promise<TestOutcome[]> {
  const linesByFile = new Map<string, string[]>();

  return async (tests) => {
    const located: TestOutcome[] = [];
    for (const test of tests.slice(0, MOST_LOCATED)) {
      const lines = linesByFile.get(test.file) ?? (await contents.textIn(code, test.file)).split('\n');
      linesByFile.set(test.file, lines);
      const line = lineOfTest(lines, test);
      located.push(line === undefined ? test : { ...test, line: line + 1 });
    }
    return [...located, ...tests.slice(MOST_LOCATED)];
  };
}

/** Gives each test its line, and each changed test its before and after. */
export async function describeTests(
  contents: Contents,
  expected: Expectations,
  trees: Trees,
  { now, asWritten }: Observed,
  groups: Classified,
): Promise<Record<TestGroup, TestOutcome[]> & { changed: ChangedTest[] }> {
  const locate = locatorIn(contents, trees.now);
  const described = { ...noTests(), changed: [] as ChangedTest[] };
  for (const group of TEST_GROUPS) described[group] = await locate(groups[group]);

  for (const test of await locate(scopesFor(groups.changed, asWritten))) {
    const pinned = trees.accepted[expected.acceptanceOf(test) ?? -1] ?? trees.start;
    // Where its own file is as it was, the change is in a helper, a fixture or a setting.
    const isOwnFile = pinned.get(test.file) !== trees.now.get(test.file);
    const file = isOwnFile ? test.file : (trees.changedFiles.find((path) => pinned.has(path)) ?? '');
    const change = changeToTest(
      test,
      await contents.textIn(pinned, file),
      await contents.textIn(trees.now, file),
    );
    described.changed.push({
      ...test,
      passing: now.passingIn(test),
      ...change,
      changed_in: file,
    });
  }
  return described;
}
