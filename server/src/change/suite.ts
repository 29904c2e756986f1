// Runs a test command once, and gives a result for each test. Where there can be none, it refuses:
// the message is a clause that says why.
import { delimiter, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Host, ShellResult } from '../base/host/host';
import { MIB } from '../base/json/limits';
import { decideCommand } from '../base/shell/command';
import { EXITS_ZERO } from '../base/shell/expectation';
import type { RunControls } from '../protocol/operations';
import type { CheckResult } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { OwnReport } from './own-report';
import { gistOf, ResultsReader, type SuitePlace } from './read-results';
import { RUNNERS } from './runners/all';
import { ADDED_FILE, ONLY_FILE } from './runners/reporters/records';
import type { PreparedRunner } from './runners/runner';
import type { Secrets } from './secrets';
import type { TestResults } from './test-results';

export interface SuiteOptions extends RunControls {
  command: string;
  report: string | undefined;
  /** Seconds for each run. */
  timeout: number;
  /** The task's folder, so that a test which runs Goalpost does not run this again. */
  topic: string;
  scratch: string;
  /** Marks the processes of a run. */
  variable: string;
}

/** The run gave no results, and printed this. */
export class SuiteRefusal extends Refusal {
  constructor(
    message: string,
    readonly output: string,
  ) {
    super(message);
  }
}

/** The line that most likely says what went wrong. */
export function causeIn(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split('\n')
    .filter((line) => line.trim());
  const error = lines.find((line) =>
    /^\W*(?:E\s+|Exception during run: )?\w*Error\b.*: |^error(?:\[\w+\])?: /.test(line),
  );
  return gistOf(error ?? lines.at(-1) ?? 'it printed nothing');
}

function commandFailureOf(results: TestResults, exit: CheckResult): string | undefined {
  if (results.wasCutOff) return 'the runner exited before its tests had ended';
  if (exit.status === 'met' || results.having('failed').length > 0) return undefined;
  return `it exited ${exit.observed}: ${causeIn(results.output)}`;
}

export const FIND_ROOM =
  'Make room, as `goalpost clean` may, or set XDG_CACHE_HOME and TMPDIR to folders that have it';

export function isDiskFull(host: Host, folder: string): boolean {
  return host.statOf(folder) !== undefined && host.freeBytesIn(folder) < MIB;
}

export class Suite {
  #runs = 0;

  constructor(
    private readonly host: Host,
    private readonly options: SuiteOptions,
    private readonly runners: readonly PreparedRunner[],
    private readonly secrets: Secrets,
  ) {}

  /** The user's own, as a run needs them. In the copy, whatever led to the project leads to the copy. */
  #variablesFor({ relocate }: SuitePlace): NodeJS.ProcessEnv {
    const { host, runners } = this;
    const ofRunners = runners.flatMap((runner) =>
      Object.entries(runner.variables?.(relocate !== undefined) ?? {}),
    );
    // With CI set, runners neither watch nor write snapshots.
    const variables: NodeJS.ProcessEnv = {
      ...host.variables(),
      CI: 'true',
      ...Object.fromEntries(ofRunners),
    };
    if (!relocate) return variables;
    const relocated = Object.entries(variables).map(
      ([name, value]) => [name, value && relocate(value)] as const,
    );
    return { ...Object.fromEntries(relocated), ...host.withoutGitPointers() };
  }

  /** Fills a run's folder, and gives what to put before each variable so that every runner reports there. */
  #installReporters(folder: string): Record<string, string> {
    const { host, runners } = this;
    const reporters = join(host.programFolder(), 'runners');
    for (const name of host.namesIn(reporters)) host.copyFile(join(reporters, name), join(folder, name));

    const shims = runners.flatMap((runner) => Object.entries(runner.shims?.(folder) ?? {}));
    for (const [name, { posix, windows }] of shims) {
      host.saveProgram(join(folder, 'bin', name), `#!/bin/sh\n${posix}\n`);
      if (windows && process.platform === 'win32') {
        host.save(join(folder, 'bin', `${name}.cmd`), `${windows}\r\n`);
      }
    }

    const added = Object.fromEntries(
      runners.flatMap((runner) => Object.entries(runner.reporting?.(folder) ?? {})),
    );
    if (shims.length > 0) added.PATH = join(folder, 'bin') + delimiter;
    host.save(join(folder, ADDED_FILE), JSON.stringify(added));
    return added;
  }

  #withReporters(folder: string, own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const added = Object.entries(this.#installReporters(folder));
    const values = added.map(
      ([name, ours]) => [name, own[name] ? ours + own[name] : ours.slice(0, -1)] as const,
    );
    return { ...own, ...Object.fromEntries(values) };
  }

  /** `label` says which run this is, to someone who is waiting. `only` has the test files that are wanted, if not all. */
  async run(label: string, place: SuitePlace, only?: readonly string[]): Promise<TestResults> {
    const { host, options, runners } = this;
    // Vite loads a file from outside the project only if its path has this name in it.
    const records = join(options.scratch, 'node_modules', `run-${++this.#runs}`);

    host.makeFolder(records);
    if (only) {
      host.save(
        join(records, ONLY_FILE),
        JSON.stringify(only.map((file) => join(host.realPath(place.root), file))),
      );
    }
    const report =
      options.report === undefined
        ? undefined
        : await OwnReport.watch(host, place.folder, options.report, records);

    const own = this.#variablesFor(place);
    const env = report ? own : this.#withReporters(records, own);

    const printed = await this.#runCommand(label, place, env);
    const ran = { ...printed, output: this.secrets.mask(printed.output) };
    if (runners.some((runner) => runner.mustRetry?.(ran.output))) return this.run(label, place, only);

    const reader = new ResultsReader(host, place, this.secrets);
    try {
      const exit = this.#requireExit(ran, place);
      await report?.readInto(reader, exit.status === 'met');
      await reader.readRecords(records);
      for (const runner of runners) await runner.read?.(reader, records);
      return this.#finish(reader.results, ran, exit);
    } catch (error) {
      throw error instanceof Refusal ? new SuiteRefusal(error.message, ran.output) : error;
    } finally {
      report?.putBack();
    }
  }

  async #runCommand(
    label: string,
    { folder, relocate }: SuitePlace,
    env: NodeJS.ProcessEnv,
  ): Promise<ShellResult> {
    const { command, topic, variable, timeout, signal, onProgress } = this.options;
    let seconds = 0;
    const showProgress = (): void => onProgress?.(`${label}, ${seconds++} s`, 0, 1);
    showProgress();
    const ticker = setInterval(showProgress, 1000);
    try {
      return await this.host.runShell(relocate?.(command) ?? command, {
        cwd: folder,
        env: { ...env, GOALPOST_TOPIC: topic, [variable]: '1' },
        timeoutMs: timeout * 1000,
        signal,
      });
    } finally {
      clearInterval(ticker);
    }
  }

  /** As a command check would have it, so that a pipe hides no failure here either. */
  #requireExit(ran: ShellResult, { root }: SuitePlace): CheckResult {
    const { command, timeout, scratch } = this.options;
    const exit = decideCommand({ kind: 'command', command, expectation: EXITS_ZERO }, ran, timeout);
    if (ran.ending.how === 'timed out') {
      throw new Refusal(
        `the tests ${exit.note}. If they are slow, raise --timeout; if they hang or watch, fix that`,
      );
    }
    if (exit.status === 'unknown') throw new Refusal(`the test command gave no result: ${exit.note}`);
    // Tests that fail for want of room say nothing of the code.
    const full =
      exit.status === 'unmet' && [root, dirname(scratch)].find((folder) => isDiskFull(this.host, folder));
    if (full) throw new Refusal(`the disk of ${full} is full. ${FIND_ROOM}`);
    return exit;
  }

  #finish(results: TestResults, ran: ShellResult, exit: CheckResult): TestResults {
    const namesRunner = RUNNERS.some(({ namedIn }) => namedIn?.test(this.options.command));
    results.output = ran.output;
    results.hasSucceeded = exit.status === 'met';
    results.wasCutOff ||= results.isWholeCommand && exit.status === 'met' && namesRunner;
    results.hasRunner ||= namesRunner;
    results.commandFailure = commandFailureOf(results, exit);
    return results;
  }
}
