// What must happen when this process ends, by its exit or by a signal.

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const cleanUps = new Set<() => void>();

/** The latest goes first, so that a process has ended before its folder is removed. */
function cleanUpAll(): void {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
}

function dieOf(signal: NodeJS.Signals): void {
  cleanUpAll();
  process.off(signal, dieOf);
  process.kill(process.pid, signal);
}

/** `cleanUp` must be synchronous. Returns the function that undoes this. */
export function tieToOurLife(cleanUp: () => void): () => void {
  if (cleanUps.size === 0) {
    process.on('exit', cleanUpAll);
    for (const signal of SIGNALS) process.on(signal, dieOf);
  }
  cleanUps.add(cleanUp);

  return () => {
    cleanUps.delete(cleanUp);
    if (cleanUps.size > 0) return;
    process.off('exit', cleanUpAll);
    for (const signal of SIGNALS) process.off(signal, dieOf);
  };
}
