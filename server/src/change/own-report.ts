// The JUnit XML that a project's own command writes: one file, or a folder of them.
import { join, resolve } from 'node:path';
import type { Host } from '../base/host/host';
import { sha256 } from '../base/json/canonical';
import { Refusal } from '../protocol/refusal';
import type { ResultsReader } from './read-results';
import { recordOfJunit } from './runners/junit';

const JUNIT_ROOT = /^testsuites?$/;

function rootElementOf(host: Host, path: string): string | undefined {
  return /<([A-Za-z][\w:.-]*)[\s/>]/.exec(host.readStart(path).replace(/<!--[^]*?-->/g, ''))?.[1];
}

/** Runners keep summaries of their own beside the reports. */
function reportsBelow(host: Host, folder: string): string[] {
  return host.namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    const { kind } = host.folderEntryAt(path);
    if (kind === 'folder') return name === 'node_modules' || name === '.git' ? [] : reportsBelow(host, path);
    // One that is empty or cut off is taken, and then refused.
    const isXml = kind === 'file' && name.endsWith('.xml');
    return isXml && JUNIT_ROOT.test(rootElementOf(host, path) ?? 'testsuite') ? [path] : [];
  });
}

function revisionsIn(host: Host, path: string): Map<string, number> {
  const files = host.statOf(path)?.isDirectory() ? reportsBelow(host, path) : [path];
  return new Map(files.filter((file) => host.statOf(file)).map((file) => [file, host.fileRevisionOf(file)]));
}

export class OwnReport {
  private constructor(
    private readonly host: Host,
    private readonly name: string,
    private readonly path: string,
    /** Each file's revision before the run. */
    private readonly before: ReadonlyMap<string, number>,
    /** Has a copy of each of those. Undefined where git ignores them. */
    private readonly copies: string | undefined,
  ) {}

  /** Call it before the run. `scratch` is a folder of ours. */
  static async watch(host: Host, folder: string, name: string, scratch: string): Promise<OwnReport> {
    const path = resolve(folder, name);
    const before = revisionsIn(host, path);
    const isIgnored = (await host.git(folder, ['check-ignore', '--quiet', '--', name])).output !== undefined;
    if (isIgnored) {
      // Gradle runs no test while its report is there and up to date.
      const old = [...before.keys()].filter((file) => JUNIT_ROOT.test(rootElementOf(host, file) ?? ''));
      for (const file of old) host.removeTree(file);
      return new OwnReport(host, name, path, revisionsIn(host, path), undefined);
    }

    for (const file of before.keys()) host.copyFile(file, join(scratch, `${sha256(file)}.kept`));
    return new OwnReport(host, name, path, before, scratch);
  }

  #written(): string[] {
    const now = [...revisionsIn(this.host, this.path)];
    return now.filter(([file, revision]) => this.before.get(file) !== revision).map(([file]) => file);
  }

  async readInto(reader: ResultsReader, hasSucceeded: boolean): Promise<void> {
    const written = this.#written();
    if (written.length === 0 && hasSucceeded) {
      const problem = this.before.size > 0 ? 'is older than the run' : 'does not exist';
      throw new Refusal(`the report ${this.name} ${problem}. The test command must write it each time`);
    }
    // A command that failed before it wrote one has a suite that does not load.
    reader.results.hasRunner = true;
    for (const file of written) await reader.readReport(file, recordOfJunit);
  }

  /** A report that git does not ignore would count as a change to the code. */
  putBack(): void {
    const { host, copies } = this;
    if (copies === undefined) return;
    for (const file of this.#written()) {
      if (this.before.has(file)) host.copyFile(join(copies, `${sha256(file)}.kept`), file);
      else host.removeTree(file);
    }
  }
}
