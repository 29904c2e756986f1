// Stands in for `go`. It has `go test` report as JSON and use no cached result, and passes anything else on.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readOnly, record, recordStart } from './recorder';
import { fullName, type TestStatus, WHOLE_FILE } from './records';
import { captureProgram, parseJsonLine, runProgram } from './shim';

interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

interface GoTest {
  /** Undefined for one that began and never ended. */
  status?: TestStatus | undefined;
  output: string[];
}

interface GoPackage extends GoTest {
  tests: Map<string, GoTest>;
}

const STATUS_OF_ACTION: Record<string, TestStatus | undefined> = {
  pass: 'passed',
  fail: 'failed',
  skip: 'skipped',
};
/** Lines that only say what is being run. */
const FRAMING = /^\s*(?:=== |--- |FAIL\b|PASS$|ok\s|exit status|#)/;
const MOST_PANICS = 20;

const given = process.argv.slice(2);
const packages = new Map<string, GoPackage>();
/** What belongs to no package, as a compiler's errors do. */
const otherOutput: string[] = [];

function noteEvent({ Action, Package, Test, Output }: GoEvent): void {
  if (Package === undefined) return void otherOutput.push(Output ?? '');
  const own = packages.get(Package) ?? { output: [], tests: new Map<string, GoTest>() };
  packages.set(Package, own);
  const subject: GoTest = Test === undefined ? own : (own.tests.get(Test) ?? { output: [] });
  if (Test !== undefined) own.tests.set(Test, subject);
  if (Output !== undefined) subject.output.push(Output);
  if (subject.status !== 'failed') subject.status = STATUS_OF_ACTION[Action] ?? subject.status;
}

function testFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith('_test.go')).map((name) => join(folder, name));
}

function functionsIn(file: string): string[] {
  return [...readFileSync(file, 'utf8').matchAll(/^func ([\p{L}\p{N}_]+)\(/gmu)].map(([, name = '']) => name);
}

/** A package is one program, so all of its tests run where any is wanted. */
function narrowing(): string[] {
  const only = readOnly();
  if (!only || given.some((arg) => /^--?run\b/.test(arg))) return [];
  const folders = new Set(only.map((file) => dirname(file)));
  return [`-run=^(${[...folders].flatMap(testFilesIn).flatMap(functionsIn).join('|')})$`];
}

/** Ours go last, to win over the user's, but before the test binary's own. */
function runTests(...flags: string[]): number {
  const end = given.includes('-args') ? given.indexOf('-args') : given.length;
  const count = given.some((arg) => /^--?count\b/.test(arg)) ? [] : ['-count=1'];
  const { code, lines } = captureProgram('go', [
    ...given.slice(0, end),
    '-json',
    ...count,
    ...narrowing(),
    ...flags,
    ...given.slice(end),
  ]);
  const wantsJson = given.some((arg) => /^--?json$/.test(arg));
  for (const line of lines.filter(Boolean)) {
    const event = parseJsonLine<GoEvent>(line) ?? { Action: 'output', Output: `${line}\n` };
    noteEvent(event);
    process.stdout.write(wantsJson ? `${line}\n` : (event.Output ?? ''));
  }
  return code;
}

function findPanicked(): string[] {
  const tests = [...packages.values()].flatMap(({ tests: own }) => [...own]);
  const panicked = tests.filter(
    ([, { status, output }]) => status !== 'passed' && output.some((line) => line.startsWith('panic: ')),
  );
  return [...new Set(panicked.map(([name]) => name.split('/')[0] ?? name))];
}

/** A panic ends its package, and would hide the tests after it. */
function runPastPanics(): void {
  if (given.some((arg) => /^--?(?:failfast|skip)\b/.test(arg))) return;
  let skipped: string[] = [];
  for (let round = 0; round < MOST_PANICS && findPanicked().length > skipped.length; round++) {
    skipped = findPanicked();
    runTests(`-skip=^(${skipped.join('|')})$`);
  }
}

function messageOf(output: readonly string[]): string | undefined {
  return output.filter((line) => !FRAMING.test(line.trimEnd())).join('') || undefined;
}

function recordPackage(folder: string, { status, output, tests }: GoPackage): void {
  const files = testFilesIn(folder);
  const fileOfTest = new Map(files.flatMap((file) => functionsIn(file).map((name) => [name, file])));

  for (const [name, test] of tests) {
    const titles = name.split('/');
    const file = fileOfTest.get(titles[0] ?? '') ?? files[0] ?? '';
    record({
      file,
      name: fullName(titles),
      status: test.status ?? 'failed',
      message: messageOf(test.output),
    });
  }
  const isExplained = [...tests.values()].some((test) => (test.status ?? 'failed') === 'failed');
  if (status !== 'failed' || isExplained) return;
  const message = messageOf(output) ?? messageOf(otherOutput);
  for (const file of files) record({ file, name: WHOLE_FILE, status: 'failed', message });
}

function recordPackages(): void {
  const moved = given[0] === '-C' ? given.slice(0, 2) : [];
  const { lines } = captureProgram('go', [
    ...moved,
    'list',
    '-e',
    '-f',
    '{{.ImportPath}}\t{{.Dir}}',
    ...packages.keys(),
  ]);
  const folders = new Map(lines.map((line) => line.split('\t') as [string, string]));
  // Files that are named on the command line are in no package.
  for (const [name, own] of packages) recordPackage(folders.get(name) || process.cwd(), own);
}

const isTest =
  given[given[0] === '-C' ? 2 : 0] === 'test' &&
  !given.some((arg) => /^--?(?:c|list|h|help)(?:=|$)/.test(arg));
if (isTest) {
  recordStart();
  process.exitCode = runTests();
  runPastPanics();
  if (packages.size > 0) recordPackages();
  record({ event: 'ended', isIsolated: true });
} else {
  process.exitCode = runProgram('go', given);
}
