// Reads JUnit XML as a stream, since a report may be far larger than the results in it.
import { basename } from 'node:path';
import type { Host } from '../../base/host/host';
import { MIB } from '../../base/json/limits';
import { Refusal } from '../../protocol/refusal';
import { fullName, type TestRecord, type TestStatus } from './reporters/records';

const MOST_REPORT_BYTES = 256 * MIB;

/** A `testcase`, as it was written. */
export interface JunitCase {
  file: string | undefined;
  classname: string;
  name: string;
  status: TestStatus;
  message: string | undefined;
  isRetried?: true;
}

const STATUS_OF_TAG = new Map<string, TestStatus>([
  ['failure', 'failed'],
  ['error', 'failed'],
  ['skipped', 'skipped'],
]);

/** Some runners say in an attribute that a test did not run. */
const NOT_RUN = /^(?:notrun|disabled|skipped|ignored|pending)$/i;

/** A piece of a large text keeps all of it alive, and a copy does not. */
function copyOf(text = ''): string {
  return Buffer.from(text).toString();
}

export async function readJunit(
  host: Host,
  path: string,
  onCase: (testCase: JunitCase) => void,
): Promise<void> {
  const refuse = (problem: string): never => {
    throw new Refusal(`the report ${basename(path)} ${problem}`);
  };
  if (host.sizeOf(path) > MOST_REPORT_BYTES) refuse(`is larger than ${MOST_REPORT_BYTES / MIB} MiB`);

  const { default: sax } = await import('sax');
  const parser = sax.parser(true);
  const suiteFiles: (string | undefined)[] = [];
  let hasSuite = false;
  let open: JunitCase | undefined;

  parser.onerror = (error) => refuse(`is cut off, or is not XML: ${error.message.split('\n')[0]}`);
  parser.onopentag = (tag) => {
    const { file, classname, name, status = '', message } = tag.attributes as Partial<Record<string, string>>;
    hasSuite ||= tag.name.startsWith('testsuite');
    if (tag.name === 'testsuite') suiteFiles.push(file ?? suiteFiles.at(-1));
    if (tag.name === 'testcase') {
      open = {
        file: copyOf(file ?? suiteFiles.at(-1)) || undefined,
        classname: copyOf(classname),
        name: copyOf(name),
        status: NOT_RUN.test(status) ? 'skipped' : 'passed',
        message: undefined,
      };
    }
    if (open && /^flaky(?:Failure|Error)$/.test(tag.name)) open.isRetried = true;
    const outcome = STATUS_OF_TAG.get(tag.name);
    if (!open || !outcome || open.status === 'failed') return;
    open.status = outcome;
    open.message = copyOf(message?.slice(0, 1000)) || undefined;
  };
  parser.onclosetag = (name) => {
    if (name === 'testsuite') suiteFiles.pop();
    if (name !== 'testcase' || !open) return;
    onCase(open);
    open = undefined;
  };

  for await (const text of host.streamText(path)) parser.write(text);
  parser.close();
  if (!hasSuite) refuse('is empty, or is not JUnit XML');
}

/** For any runner but pytest. Many name no file, and the class then tells tests apart. */
export function recordOfJunit({ file, classname, name, status, message, isRetried }: JunitCase): TestRecord {
  const repeatsName = classname === file || name.startsWith(classname);
  return {
    file: file ?? '',
    name: fullName([repeatsName ? '' : classname, name]),
    status,
    message,
    isRetried,
  };
}
