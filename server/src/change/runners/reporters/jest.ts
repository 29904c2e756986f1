// A reporter for Jest.
import { readFileSync } from 'node:fs';
import { record } from './recorder';
import { fullName, type TestStatus, WHOLE_FILE } from './records';

interface AssertionResult {
  ancestorTitles: string[];
  title: string;
  status: string;
  /** It is a `test.failing`, which Jest calls passed when it fails. */
  failing?: boolean;
  failureMessages: string[];
  invocations?: number;
}

interface FileResult {
  testFilePath: string;
  testExecError?: { message: string };
  testResults: AssertionResult[];
}

/** Jest says which tests those are only from version 30. */
function expectedFailuresIn(file: string): Set<string> {
  const declared = readFileSync(file, 'utf8').matchAll(/\.failing\s*\(\s*(["'`])(.*?)\1/g);
  return new Set([...declared].map(([, , title = '']) => title));
}

function statusOf({ status, failing }: AssertionResult): TestStatus {
  if (status === 'failed') return 'failed';
  return status === 'passed' && !failing ? 'passed' : 'skipped';
}

export default class JestReporter {
  onTestResult(_test: unknown, { testFilePath: file, testExecError, testResults }: FileResult): void {
    if (testExecError) record({ file, name: WHOLE_FILE, status: 'failed', message: testExecError.message });
    const expectedFailures = expectedFailuresIn(file);
    for (const result of testResults) {
      result.failing ??= expectedFailures.has(result.title);
      const name = fullName([...result.ancestorTitles, result.title]);
      const isRetried = (result.invocations ?? 1) > 1;
      record({ file, name, status: statusOf(result), message: result.failureMessages[0], isRetried });
    }
  }

  onRunComplete(): void {
    record({ event: 'ended', isIsolated: true });
  }
}
