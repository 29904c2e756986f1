// Tells tests from source by their use, where their names would mislead. It goes by the code from before a change, so
// that the change cannot make a test into source, and it looks only at the files that differ.
import { posix } from 'node:path';
import { JsonDocument } from '../base/json/document';
import { objectOf } from '../base/json/values';
import { compilePatterns } from '../base/store/patterns';
import { type CodeFiles, differingNames, LINK } from './code-listing';
import { Contents, type TestFiles } from './contents';
import { findReferrers, namesPath } from './references';
import {
  isProgramText,
  isRunnerSetting,
  matcherFor,
  runnerSettingMatcher,
  testsWithinSource,
} from './test-files';

export interface Usage {
  /** The files in which the runner has found tests. */
  reported: readonly string[];
  /** Those that a person has accepted as tests. */
  accepted: readonly string[];
  /** Those that the test command runs. */
  scripts: readonly string[];
}

/** Expected output, and settings that can lead a test's import elsewhere. */
const EXPECTATIONS = [
  '**/*.{golden,expected,ambr,stderr}',
  '**/*.{golden,expected,approved,verified}.*',
  '**/{babel.config.*,.babelrc*}',
];
const IN_FOLDER_OF_EXPECTATIONS = /(?:^|\/)(?:goldens?|snapshots|expected)\//;
const IN_FOLDER_OF_TESTS = /(?:^|\/)(?:tests?|__\w+__|fixtures|testdata)\//;
const NAMED_AS_HELPER =
  /(?:^|[\W_])(?:test|spec|helper|support|assert|matcher|mock|fixture)(?:s|ing|ions?|utils?)?(?:$|[\W_A-Z])|[a-z](?:Test|Helper|Matcher|Mock|Fixture)/;
const USES_TEST_LIBRARY =
  /["'](?:vitest|node:test|@jest\/globals|chai|sinon|expect|@testing-library\/[\w-]+)["']|\bexpect\(.*\)\.(?:to|not)|\bjest\.(?:fn|mock|spyOn)\(/;
/** Source uses these too. */
const USES_ASSERTIONS =
  /["'](?:node:)?assert(?:\/strict)?["']|^\s*(?:import|from) (?:pytest|unittest)\b|^\s*assert\b/m;
const SETUP_SETTING =
  /\b(?:setupFiles\w*|globalSetup|globalTeardown|testEnvironment|testRunner|snapshotSerializers|require|file)["']?\s*:\s*(\[[^\]]*\]|["'].*)/g;

const MOST_HELPER_DEPTH = 3;

type Role = 'test' | 'source' | 'source with tests';

/** The values of the settings that load a file before the tests. */
function setupIn(path: string, text: string): string {
  // A package's own "require" is its entry point.
  const { jest, mocha } = objectOf(new JsonDocument(text).value);
  const settings = path.endsWith('package.json') ? JSON.stringify({ jest, mocha }, null, 1) : text;
  return [...settings.matchAll(SETUP_SETTING)].map(([, value]) => value).join('\n');
}

class UsageOfFiles {
  readonly #isNamedAsTest: (path: string) => boolean;
  readonly #isExpectation = compilePatterns(EXPECTATIONS);
  readonly #reported: Set<string>;
  readonly #setup: { path: string; text: string }[] = [];
  readonly #linked: string[] = [];

  constructor(
    private readonly contents: Contents,
    private readonly start: CodeFiles,
    patterns: readonly string[],
    private readonly usage: Usage,
  ) {
    this.#isNamedAsTest = matcherFor(patterns);
    this.#reported = new Set(usage.reported);
  }

  /** Reads what the runners' settings load, and where links among the tests lead. */
  async load(): Promise<void> {
    const isSetting = runnerSettingMatcher();
    for (const [path, entry] of this.start) {
      if (entry.startsWith(LINK) && this.#isNamedAsTest(path)) {
        this.#linked.push(posix.join(posix.dirname(path), await this.contents.textIn(this.start, path)));
      } else if (/config|rc\b|package\.json$/.test(path) && isSetting(path)) {
        this.#setup.push({ path, text: setupIn(path, await this.contents.textIn(this.start, path)) });
      }
    }
  }

  #isKnownTest(path: string): boolean {
    return this.#isNamedAsTest(path) || this.#reported.has(path) || this.#isRunByCommand(path);
  }

  #isRunByCommand(path: string): boolean {
    // A setting may leave out the "./".
    const loadsIt = ({ path: from, text }: { path: string; text: string }): boolean =>
      [text, text.replace(/(["'])(?=\w)/g, '$1./')].some((each) => namesPath(each, from, path));
    return this.usage.scripts.includes(path) || this.#setup.some(loadsIt);
  }

  async #isTestData(path: string): Promise<boolean> {
    const isLinked = this.#linked.some((target) => path === target || path.startsWith(`${target}/`));
    if (isLinked) return true;
    const referrers = await findReferrers(this.contents, this.start, path);
    if (IN_FOLDER_OF_EXPECTATIONS.test(path)) return !this.#hasSourceAmong(referrers);
    return [...referrers].some(([from, text]) =>
      namesPath(text.match(/FileSnapshot\(.*/g)?.join('\n') ?? '', from, path),
    );
  }

  /** Its parent module declares it for tests alone. */
  async #isRustHelper(path: string): Promise<boolean> {
    const { name } = posix.parse(path.replace(/\/mod\.rs$/, ''));
    const parents = [...(await findReferrers(this.contents, this.start, path)).values()];
    const forTests = parents.flatMap((text) => [
      ...text.matchAll(/#\[cfg\(test\)\]\s*(?:pub\S* )?mod (\w+);/g),
    ]);
    return forTests.some(([, declared]) => declared === name);
  }

  async #isHelper(path: string, depth = 0): Promise<boolean> {
    if (path.endsWith('.rs')) return this.#isRustHelper(path);
    const text = await this.contents.textIn(this.start, path);
    const looksLikeOne =
      USES_TEST_LIBRARY.test(text) || (USES_ASSERTIONS.test(text) && NAMED_AS_HELPER.test(path));
    if (!looksLikeOne || depth > MOST_HELPER_DEPTH) return false;

    const referrers = [...(await findReferrers(this.contents, this.start, path)).keys()];
    for (const from of referrers.filter((each) => !this.#isKnownTest(each))) {
      if (!(await this.#isHelper(from, depth + 1))) return false;
    }
    return referrers.length > 0;
  }

  /** Such as app/openapi_spec.py. */
  async #isSourceByUse(path: string): Promise<boolean> {
    const mayBeSource = isProgramText(path) && !IN_FOLDER_OF_TESTS.test(path) && !isRunnerSetting(path);
    // A Rust module of tests is declared by the source too.
    if (!mayBeSource || !this.start.has(path) || path.endsWith('.rs')) return false;

    const text = await this.contents.textIn(this.start, path);
    if (USES_TEST_LIBRARY.test(text) || USES_ASSERTIONS.test(text)) return false;
    return this.#hasSourceAmong(await findReferrers(this.contents, this.start, path));
  }

  #hasSourceAmong(referrers: ReadonlyMap<string, string>): boolean {
    return [...referrers.keys()].some((from) => !this.#isKnownTest(from) && !NAMED_AS_HELPER.test(from));
  }

  /** Of a file in which tests have been found. */
  async #isAlsoSource(path: string): Promise<boolean> {
    if (this.#isNamedAsTest(path) || !isProgramText(path)) return false;
    if (path.endsWith('.rs')) return !(await this.#isRustHelper(path));
    const { contents, start } = this;
    const texts = [await contents.textIn(start, path), await contents.textIn(contents.now, path)];
    return texts.some((text) => testsWithinSource(text).length > 0);
  }

  async #isTest(path: string): Promise<boolean> {
    if (this.#isRunByCommand(path) || this.#isExpectation(path)) return true;
    if (this.#isNamedAsTest(path)) return !(await this.#isSourceByUse(path));
    return isProgramText(path) ? this.#isHelper(path) : this.#isTestData(path);
  }

  async roleOf(path: string): Promise<Role> {
    if (this.#reported.has(path) || this.usage.accepted.includes(path)) {
      return (await this.#isAlsoSource(path)) ? 'source with tests' : 'test';
    }
    return (await this.#isTest(path)) ? 'test' : 'source';
  }
}

/** Past this, files go by their names and by what the runner reports. */
const MOST_EXAMINED = 500;

export async function findTestFiles(
  contents: Contents,
  start: CodeFiles,
  patterns: readonly string[],
  { reported = [], accepted = [], scripts = [] }: Partial<Usage> = {},
): Promise<Required<TestFiles>> {
  const files = new UsageOfFiles(contents, start, patterns, { reported, accepted, scripts });
  const isExcepted = compilePatterns(
    patterns.filter((each) => /^!./.test(each)).map((each) => each.slice(1)),
  );
  const isReported = new Set(reported);
  const differing = differingNames(start, contents.now);
  const examined = [
    ...differing.filter((path, at) => at < MOST_EXAMINED || isReported.has(path)),
    ...accepted,
  ].filter((path) => !isExcepted(path));
  if (examined.length > 0) await files.load();

  const roles = new Map<string, Role>();
  for (const path of new Set(examined)) roles.set(path, await files.roleOf(path));
  const isNamedAsTest = matcherFor(patterns);
  return {
    isTestFile: (path) => (roles.has(path) ? roles.get(path) === 'test' : isNamedAsTest(path)),
    hasTestsWithin: (path) => roles.get(path) === 'source with tests',
  };
}
