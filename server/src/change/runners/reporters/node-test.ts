// A reporter for node:test, whose own JUnit report names no files. It prints nothing.
import { resolve } from 'node:path';
import type { TestEvent } from 'node:test/reporters';
import { fileURLToPath } from 'node:url';
import { isWanted, record, recordStart, restoreVariables } from './recorder';
import { fullName, type TestStatus, WHOLE_FILE } from './records';

type Ended = Extract<TestEvent, { type: 'test:pass' | 'test:fail' }>;

interface Failure extends Error {
  failureType?: string;
}

function statusOf({ type, data }: Ended): TestStatus {
  const isExpectedToFail = 'expectFailure' in data && Boolean(data.expectFailure);
  if (data.skip !== undefined || data.todo !== undefined || isExpectedToFail) return 'skipped';
  return type === 'test:pass' ? 'passed' : 'failed';
}

function pathOf(file = ''): string {
  return file.startsWith('file:') ? fileURLToPath(file) : file;
}

/** `parents` has the titles of the suites and tests around it. */
function recordEnded(event: Ended, parents: readonly string[]): void {
  const { data } = event;
  const file = pathOf(data.file);
  const status = statusOf(event);
  const error: Failure | undefined = event.type === 'test:fail' ? event.data.details.error : undefined;
  const message = error?.message;

  const isSuite = data.details.type === 'suite';
  const isFile = data.nesting === 0 && resolve(data.name) === file;
  if (!isSuite && !isFile) return record({ file, name: fullName([...parents, data.name]), status, message });

  const hasOwnResult = status === 'failed' ? error?.failureType !== 'subtestsFailed' : isFile;
  if (hasOwnResult && isWanted(file)) record({ file, name: WHOLE_FILE, status, message });
}

// With `--test` each file gets a process, which must load the preload.
if (!process.execArgv.includes('--test')) restoreVariables();
recordStart();

const isIsolated =
  process.execArgv.includes('--test') && !/isolation[= ]none/.test(process.execArgv.join(' '));

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const titles: string[] = [];
  for await (const event of events) {
    // With `--test-force-exit`, nothing runs after this.
    if (event.type === 'test:plan' && event.data.nesting === 0) record({ event: 'ended', isIsolated });
    if (event.type === 'test:start') titles[event.data.nesting] = event.data.name;
    if (event.type === 'test:pass' || event.type === 'test:fail') {
      recordEnded(event, titles.slice(0, event.data.nesting));
    }
  }
  record({ event: 'ended', isIsolated });
  yield '';
}
