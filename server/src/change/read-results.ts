// Reads what one run of a suite reported, from whichever runners took part.
import { join, relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Host } from '../base/host/host';
import { MIB } from '../base/json/limits';
import { jsonLines } from '../base/json/values';
import { ancestors, isWithin } from '../base/store/paths';
import { Refusal } from '../protocol/refusal';
import { shorten } from '../protocol/text';
import { type JunitCase, readJunit } from './runners/junit';
import type { RunnerRecord, TestRecord } from './runners/reporters/records';
import type { Secrets } from './secrets';
import { testKeyOf, TestResults } from './test-results';
import { steadyNamer } from './varying-names';

const LONGEST_MESSAGE = 200;

/** Where a suite ran. */
export interface SuitePlace {
  /** The top of the work tree, or of its copy. */
  root: string;
  folder: string;
  /** In the copy: makes the paths in a text lead there. */
  relocate?: (text: string) => string;
}

/** The gist of a failure, on one line and without its stack. */
export function gistOf(message: string): string {
  const [beforeStack = ''] = stripVTControlCharacters(message).split(/^\s+at /m);
  return shorten(beforeStack.replace(/\s+/g, ' ').trim(), LONGEST_MESSAGE);
}

export class ResultsReader {
  readonly results = new TestResults();
  readonly #paths = new Map<string, string>([['', '']]);
  readonly #nameSteadily = steadyNamer(
    (file) => this.host.readDocument(join(this.place.root, file), MIB)?.text ?? '',
  );

  constructor(
    private readonly host: Host,
    private readonly place: SuitePlace,
    private readonly secrets: Secrets,
  ) {}

  /** A runner may name a file from its own root, which is at or above where it ran. */
  #pathFromRoot(file: string): string {
    const { root, folder } = this.place;
    const candidates = ancestors(folder)
      .filter((above) => isWithin(above, root))
      .map((above) => resolve(above, file));
    const path = candidates.find((each) => this.host.statOf(each)) ?? resolve(folder, file);
    return relative(root, isWithin(path, root) ? path : this.host.realPath(path)).replaceAll(sep, '/');
  }

  #add({ file, name, status, message, isRetried }: TestRecord): void {
    const path = this.#paths.get(file) ?? this.#pathFromRoot(file);
    this.#paths.set(file, path);
    // A test may have its own path in its name, and must be the same test in the copy.
    const portable = (text: string): string => text.replaceAll(this.place.root, '.');
    const { secrets, place } = this;
    const reason =
      status === 'passed' || !message
        ? undefined
        : gistOf(secrets.mask(portable(stripVTControlCharacters(message))));
    const steadyName = this.#nameSteadily({ file: path, name: portable(name) });
    const maskedName = secrets.maskName({ file: path, name: steadyName }, place.root);
    this.results.add({ file: path, name: maskedName, status, message: reason });
    if (isRetried && status === 'passed') this.results.flaky.add(testKeyOf({ file: path, name: maskedName }));
  }

  async #readRecordsFile(path: string): Promise<void> {
    let isRunning = false;
    let isIsolated = false;
    for await (const line of this.host.streamLines(path)) {
      const entry = jsonLines(line)[0]?.value as RunnerRecord | undefined;
      if (!entry) throw new Refusal("the runner's results are cut off, as they are when the disk is full");
      if (!('event' in entry)) {
        this.#add(entry);
        continue;
      }
      if (entry.event === 'watching') {
        throw new Refusal('the test command runs in watch mode, and would never end. Use one that runs once');
      }
      isRunning = entry.event === 'started';
      this.results.hasRunner = true;
      this.results.isPartial ||= entry.isPartial === true;
      isIsolated ||= entry.isIsolated === true;
    }
    this.results.sharesProcess ||= !isIsolated;
    this.results.wasCutOff ||= isRunning;
  }

  async readRecords(folder: string): Promise<void> {
    for (const name of this.host.namesIn(folder).filter((each) => each.endsWith('.jsonl'))) {
      await this.#readRecordsFile(join(folder, name));
    }
  }

  async readReport(path: string, toRecord: (testCase: JunitCase) => TestRecord): Promise<void> {
    this.results.sharesProcess = true;
    this.results.hasRunner = true;
    await readJunit(this.host, path, (testCase) => this.#add(toRecord(testCase)));
  }
}
