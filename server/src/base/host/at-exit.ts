// What must happen when this process ends, by its exit or by a signal.

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const cleanUps = new Set<() => void>();

/** The latest goes first, so that a process has ended before its folder is removed. */
function cleanUpAll(): void {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
}

function dieOf(signal: NodeJS.Signals): void {
  const isHandledElsewhere = process.listenerCount(signal) > 1;
  if (isHandledElsewhere) return;

  cleanUpAll();
  process.off(signal, dieOf);
  process.kill(process.pid, signal);
}

let isListening = false;

/** The listeners stay for good: a signal that had arrived, and was not yet handled, would be lost with them. */
export function listenForOurEnd(): void {
  if (isListening) return;
  isListening = true;
  process.on('exit', cleanUpAll);
  for (const signal of SIGNALS) process.on(signal, dieOf);
}

/** `cleanUp` must be synchronous. Returns the function that undoes this. */
export function cleanUpAtExit(cleanUp: () => void): () => void {
  listenForOurEnd();
  cleanUps.add(cleanUp);
  return () => cleanUps.delete(cleanUp);
}
