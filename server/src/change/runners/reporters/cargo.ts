// Stands in for `cargo`. It has `cargo test` run every test, reads libtest's lines, and passes anything else on.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { record } from './recorder';
import { fullName, type TestStatus, WHOLE_FILE } from './records';
import { captureProgram, parseJsonLine, runProgram } from './shim';

interface Artifact {
  reason?: string;
  executable?: string | null;
  manifest_path?: string;
  target?: { name: string; src_path: string };
}

/** What one test program printed. */
interface Section {
  /** Its crate's first file, or for doctests its package's folder. */
  root: string;
  isDoctests: boolean;
  lines: string[];
}

/** With these, libtest does not give each test a line of its own. */
const SPOILS_LINES = /^(?:-q|--quiet|--no-?capture|--message-format=.*)$/;
const STATUS_OF_WORD: Record<string, TestStatus | undefined> = {
  ok: 'passed',
  FAILED: 'failed',
  ignored: 'skipped',
};

const given = process.argv.slice(2);

function splitSections(lines: readonly string[]): Section[] {
  const roots = new Map<string, string>();
  const sections: Section[] = [];
  for (const line of lines) {
    const { reason, executable, manifest_path: manifest = '', target } = parseJsonLine<Artifact>(line) ?? {};
    if (target) {
      roots.set(
        executable ? basename(executable) : target.name.replaceAll('-', '_'),
        executable ? target.src_path : dirname(manifest),
      );
    }
    if (reason !== undefined) continue;
    process.stdout.write(`${line}\n`);

    const plain = stripVTControlCharacters(line);
    const program = /^\s+Running .*[\\/]([^\\/\s`)]+-[\da-f]{16}(?:\.exe)?)/.exec(plain)?.[1];
    const crate = /^\s+Doc-tests (\S+)$/.exec(plain)?.[1]?.replaceAll('-', '_');
    const root = roots.get(program ?? crate ?? '');
    if (root === undefined) sections.at(-1)?.lines.push(plain);
    else sections.push({ root, isDoctests: program === undefined, lines: [] });
  }
  return sections;
}

/** The file of the innermost module that has one, and the titles within it. */
function placeTest(root: string, name: string): { file: string; titles: string[] } {
  const titles = name.split('::');
  for (let depth = titles.length - 1; depth > 0; depth--) {
    const path = join(dirname(root), ...titles.slice(0, depth));
    const file = [`${path}.rs`, join(path, 'mod.rs')].find((each) => existsSync(each));
    if (file) return { file, titles: titles.slice(depth) };
  }
  return { file: root, titles };
}

/** A doctest's name holds its line, which any edit moves. So it goes by its order within its item. */
function placeDoctest(
  folder: string,
  name: string,
  all: readonly string[],
): { file: string; titles: string[] } {
  const lineOf = (each: string): number => Number(/\(line (\d+)\)/.exec(each)?.[1]);
  const [prefix = '', path = '', item = ''] = /^(.+?) - (.*?) ?\(line /.exec(name) ?? [];
  const order = all.filter((each) => each.startsWith(prefix) && lineOf(each) <= lineOf(name)).length;
  // The path is from the workspace, which is at or above the package.
  const file = ['.', '..', '../..', '../../..']
    .map((above) => resolve(folder, above, path))
    .find((each) => existsSync(each));
  return { file: file ?? path, titles: [item, `doctest ${order}`] };
}

/** A program that a test starts may print into a line. The closing list of failures and the counts are sound. */
function readStatuses(lines: readonly string[]): { statuses: Map<string, TestStatus>; isWhole: boolean } {
  const text = lines.join('\n');
  const listed = [...text.matchAll(/^failures:\n((?: {4}.+\n)+)/gm)].flatMap(([, names = '']) =>
    names.split('\n'),
  );
  const failed = new Set(listed.map((name) => name.trim()));
  const summaries = [...text.matchAll(/^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/gm)];
  const statuses = new Map<string, TestStatus>();

  const outsideFailures = text.replace(/^failures:$[^]*?^test result: /gm, '');
  for (const [, name = '', word = ''] of outsideFailures.matchAll(
    /test (\S+(?: - .*?\(line \d+\))?)(?: - [a-z ]+)? \.\.\. (ok|FAILED|ignored)?/g,
  )) {
    const status = failed.has(name) ? 'failed' : STATUS_OF_WORD[word];
    statuses.set(name, status ?? (summaries.length > 0 ? 'passed' : 'failed'));
  }
  const counted = summaries
    .flatMap((summary) => summary.slice(1))
    .reduce((sum, each) => sum + Number(each), 0);
  const isLibtest = /^running \d+ tests?$/m.test(text);
  return { statuses, isWhole: !isLibtest || (summaries.length > 0 && counted === statuses.size) };
}

function messageOf(lines: readonly string[], name: string): string | undefined {
  const start = lines.indexOf(`---- ${name} stdout ----`);
  if (start < 0) return undefined;
  const end = lines.findIndex(
    (line, at) => at > start && /^(?:---- |failures:|note: run with|stack backtrace)/.test(line),
  );
  return lines
    .slice(start + 1, end)
    .filter((line) => !/^thread .* panicked at /.test(line))
    .join('\n');
}

function recordSection({ root, isDoctests, lines }: Section): void {
  const { statuses, isWhole } = readStatuses(lines);
  const names = [...statuses.keys()];
  for (const [name, status] of statuses) {
    const { file, titles } = isDoctests ? placeDoctest(root, name, names) : placeTest(root, name);
    record({
      file,
      name: fullName(titles),
      status,
      message: status === 'failed' ? messageOf(lines, name) : undefined,
    });
  }
  if (!isWhole) {
    record({
      file: isDoctests ? '' : root,
      name: WHOLE_FILE,
      status: 'failed',
      message: 'its test program ended before it had reported every test',
    });
  }
}

const at = given.findIndex((arg) => !/^[-+]/.test(arg));
if (
  ['test', 't'].includes(given[at] ?? '') &&
  !given.some((arg) => /^(?:--no-run|--list|--help|-h)$/.test(arg))
) {
  delete process.env.RUST_TEST_NOCAPTURE;
  const flags = ['--no-fail-fast', '--message-format=json-render-diagnostics'];
  const own = (args: string[]): string[] =>
    args.filter((arg) => !SPOILS_LINES.test(arg) && !flags.includes(arg));
  const { code, lines } = captureProgram('cargo', [
    ...own(given.slice(0, at + 1)),
    ...flags,
    ...own(given.slice(at + 1)),
  ]);
  // Code that does not build has no tests, and then the whole command stands for them.
  splitSections(lines).forEach(recordSection);
  process.exitCode = code;
} else {
  process.exitCode = runProgram('cargo', given);
}
