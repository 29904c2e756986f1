// Mocha takes one reporter, and the project's own must stay. So this listens to its Runner instead.
import { EventEmitter } from 'node:events';
import { isWanted, readOnly, record, recordStart, restoreVariables } from './recorder';
import { fullName, type TestStatus, WHOLE_FILE } from './records';

interface Runnable {
  type?: string;
  file?: string;
  titlePath(): string[];
  currentRetry(): number;
}

function recordTest(test: Runnable, status: TestStatus, error?: unknown): void {
  // A hook has no name when it passes, so its failure is its file's.
  const name = test.type === 'hook' ? WHOLE_FILE : fullName(test.titlePath());
  const message = (error as Error | undefined)?.message;
  record({ file: test.file ?? '', name, status, message, isRetried: test.currentRetry() > 0 });
}

interface MochaSuite {
  suites: MochaSuite[];
  tests: Runnable[];
}

/** Every file has been loaded, so what one does to the others is still done. */
function narrow(suite: MochaSuite, only: string[]): void {
  suite.tests = suite.tests.filter(({ file = '' }) => isWanted(file, only));
  for (const inner of suite.suites) narrow(inner, only);
}

function listenTo(runner: EventEmitter & { suite: MochaSuite }): void {
  restoreVariables();
  recordStart();
  const only = readOnly();
  if (only) narrow(runner.suite, only);
  runner.on('pass', (test: Runnable) => recordTest(test, 'passed'));
  runner.on('pending', (test: Runnable) => recordTest(test, 'skipped'));
  runner.on('fail', (test: Runnable, error: unknown) => recordTest(test, 'failed', error));
  // The listener that Mocha has there may exit.
  runner.prependListener('end', () => record({ event: 'ended' }));
}

function isRunner(emitter: EventEmitter): emitter is EventEmitter & { suite: MochaSuite } {
  return 'suite' in emitter && 'runSuite' in emitter;
}

/** It does nothing until tests start, since Mocha may hand its work to another process. */
export function listenToMocha(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is put back, and called with its own `this`.
  const { emit } = EventEmitter.prototype;

  function reportNoStart(): void {
    record({ event: 'started' });
    record({ event: 'ended' });
  }
  process.on('exit', reportNoStart);

  EventEmitter.prototype.emit = function (this: EventEmitter, event: string | symbol, ...args: unknown[]) {
    if (event === 'start' && isRunner(this)) {
      EventEmitter.prototype.emit = emit;
      process.off('exit', reportNoStart);
      listenTo(this);
    }
    return emit.call(this, event, ...args);
  };
}
