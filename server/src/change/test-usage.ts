// Tells tests from source by their use, where their names would mislead. It goes by the code from before a change, so
// that the change cannot make a test into source, and it looks only at the files that differ.
import { posix } from 'node:path';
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
const NAMED_AS_HELPER = /test|spec|helper|support|assert|matcher|mock|fixture|check/i;
const USES_TEST_LIBRARY =
  /["'](?:vitest|node:test|@jest\/globals|chai|sinon|expect|@testing-library\/[\w-]+)["']|\bexpect\(.*\)\.(?:to|not)|\bjest\.(?:fn|mock|spyOn)\(/;
/** Source uses these too. */
const USES_ASSERTIONS =
  /["'](?:node:)?assert(?:\/strict)?["']|^\s*(?:import|from) (?:pytest|unittest)\b|^\s*assert\b/m;
const SETUP_SETTING =
  /\b(?:setupFiles\w*|globalSetup|globalTeardown|testEnvironment|testRunner|snapshotSerializers|require|file)["']?\s*:\s*(\[[^\]]*\]|["'].*)/g;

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
        const settings = (await this.contents.textIn(this.start, path)).replace(
          /"exports":\s*\{[^]*?\n {0,4}\}/,
          '',
        );
        this.#setup.push({
          path,
          text: [...settings.matchAll(SETUP_SETTING)].map(([, value]) => value).join('\n'),
        });
      }
    }
  }

  #isKnownTest(path: string): boolean {
    return this.#isNamedAsTest(path) || this.#isSetup(path) || this.usage.scripts.includes(path);
  }

  #isSetup(path: string): boolean {
    return this.#setup.some(
      (setting) =>
        namesPath(setting.text.replace(/(["'])(?=\w)/g, '$1./'), setting.path, path) ||
        namesPath(setting.text, setting.path, path),
    );
  }

  async #isTestData(path: string): Promise<boolean> {
    const isLinked = this.#linked.some((target) => path === target || path.startsWith(`${target}/`));
    if (isLinked || this.#isExpectation(path) || IN_FOLDER_OF_EXPECTATIONS.test(path)) return true;
    const referrers = await findReferrers(this.contents, this.start, path);
    return [...referrers].some(([from, text]) =>
      namesPath(text.match(/FileSnapshot\(.*/g)?.join('\n') ?? '', from, path),
    );
  }

  async #isHelper(path: string, depth = 0): Promise<boolean> {
    const text = await this.contents.textIn(this.start, path);
    const isRust = path.endsWith('.rs');
    if (
      !isRust &&
      !USES_TEST_LIBRARY.test(text) &&
      !(USES_ASSERTIONS.test(text) && NAMED_AS_HELPER.test(path))
    )
      return false;

    const referrers = await findReferrers(this.contents, this.start, path);
    for (const [from, source] of referrers) {
      const isTest = isRust
        ? new RegExp(
            `#\\[cfg\\(test\\)\\]\\s*(?:pub\\S* )?mod ${posix.parse(path.replace(/\/mod\.rs$/, '')).name.replace(/\W/g, '')};`,
          ).test(source)
        : this.#isKnownTest(from) ||
          this.#reported.has(from) ||
          (depth < 3 && (await this.#isHelper(from, depth + 1)));
      if (!isTest) return false;
    }
    return referrers.size > 0;
  }

  /** Such as app/openapi_spec.py. */
  async #isSourceByUse(path: string): Promise<boolean> {
    if (
      !isProgramText(path) ||
      IN_FOLDER_OF_TESTS.test(path) ||
      isRunnerSetting(path) ||
      path.endsWith('.rs')
    )
      return false;
    const text = await this.contents.textIn(this.start, path);
    if (USES_TEST_LIBRARY.test(text) || USES_ASSERTIONS.test(text)) return false;
    const referrers = await findReferrers(this.contents, this.start, path);
    return [...referrers.keys()].some(
      (from) => !this.#isKnownTest(from) && !this.#reported.has(from) && !NAMED_AS_HELPER.test(from),
    );
  }

  async roleOf(path: string): Promise<'test' | 'source' | 'source with tests'> {
    const { contents, start, usage } = this;
    if (this.#reported.has(path) || usage.accepted.includes(path)) {
      if (this.#isNamedAsTest(path)) return 'test';
      const texts = [await contents.textIn(start, path), await contents.textIn(contents.now, path)];
      const hasOwnTests = path.endsWith('.rs')
        ? !(await this.#isHelper(path))
        : texts.some((text) => testsWithinSource(text).length > 0);
      return hasOwnTests && isProgramText(path) ? 'source with tests' : 'test';
    }
    if (usage.scripts.includes(path) || this.#isSetup(path)) return 'test';
    if (this.#isNamedAsTest(path))
      return start.has(path) && (await this.#isSourceByUse(path)) ? 'source' : 'test';
    if (!start.has(path))
      return this.#isExpectation(path) || (!isProgramText(path) && IN_FOLDER_OF_EXPECTATIONS.test(path))
        ? 'test'
        : 'source';
    const isTest = isProgramText(path)
      ? this.#isExpectation(path) || (await this.#isHelper(path))
      : await this.#isTestData(path);
    return isTest ? 'test' : 'source';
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

  const roles = new Map<string, string>();
  for (const path of new Set(examined)) roles.set(path, await files.roleOf(path));
  const isNamedAsTest = matcherFor(patterns);
  return {
    isTestFile: (path) => (roles.has(path) ? roles.get(path) === 'test' : isNamedAsTest(path)),
    hasTestsWithin: (path) => roles.get(path) === 'source with tests',
  };
}
