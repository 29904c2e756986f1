// A reporter for Vitest. Its own JSON reporter reads `it.fails` as a pass.
import { record } from './recorder';
import { fullName, type TestStatus, WHOLE_FILE } from './records';

interface Task {
  name: string;
  /** A suite or a file has these, and a test has none. */
  tasks?: Task[];
  fails?: boolean;
  result?: { state: string; retryCount?: number; errors?: { message?: string }[] };
}

/** One that no test caught. It names the file that was running. */
interface UnhandledError {
  VITEST_TEST_PATH?: string;
  message?: string;
}

type FileTask = Task & { filepath: string };

function statusOf({ result, fails }: Task): TestStatus {
  if (result?.state === 'fail') return 'failed';
  return result?.state === 'pass' && !fails ? 'passed' : 'skipped';
}

function recordTask(file: string, task: Task, titles: readonly string[]): void {
  const error = task.result?.errors?.[0];
  if (!task.tasks) {
    const isRetried = Boolean(task.result?.retryCount);
    return record({
      file,
      name: fullName(titles),
      status: statusOf(task),
      message: error?.message,
      isRetried,
    });
  }

  if (error) record({ file, name: WHOLE_FILE, status: 'failed', message: error.message });
  for (const child of task.tasks) recordTask(file, child, [...titles, child.name]);
}

export default class VitestReporter {
  #hasEnded = false;
  #isIsolated = false;

  onInit({ projects }: { projects: { config: { isolate?: boolean; poolOptions?: unknown } }[] }): void {
    this.#isIsolated = projects.every(
      ({ config }) =>
        config.isolate !== false &&
        !/"isolate":false|"single\w+":true/.test(JSON.stringify(config.poolOptions ?? {})),
    );
  }

  /** Vitest calls this up to version 3. */
  onFinished(files: readonly FileTask[] = [], errors: readonly UnhandledError[] = []): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    for (const file of files) recordTask(file.filepath, file, []);
    for (const { VITEST_TEST_PATH: file, message } of errors) {
      if (file) record({ file, name: WHOLE_FILE, status: 'failed', message });
    }
    record({ event: 'ended', isIsolated: this.#isIsolated });
  }

  /** And this from version 3 on. */
  onTestRunEnd(modules: readonly { task: FileTask }[], errors: readonly UnhandledError[]): void {
    this.onFinished(
      modules.map(({ task }) => task),
      errors,
    );
  }
}
