// What must happen when this process ends, by its exit or by a signal.
import { onExit } from 'signal-exit';

const cleanUps = new Set<() => void>();
let isListening = false;

/** The listener stays for good: a signal that had arrived, and was not yet handled, would be lost with it. */
export function listenForExit(): void {
  // The latest goes first, so that a process has ended before its folder is removed.
  if (!isListening) onExit(() => [...cleanUps].reverse().forEach((cleanUp) => cleanUp()));
  isListening = true;
}

/** `cleanUp` must be synchronous. Returns the function that undoes this. */
export function cleanUpAtExit(cleanUp: () => void): () => void {
  listenForExit();
  cleanUps.add(cleanUp);
  return () => cleanUps.delete(cleanUp);
}
