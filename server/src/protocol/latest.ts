// Keeps a burst of changes from starting a burst of work.

/** Runs a task now, or once more after the run in progress, however many calls came meanwhile. */
export function coalesceRuns(task: () => Promise<void>): () => void {
  let state: 'idle' | 'running' | 'due' = 'idle';
  const again = (): void => {
    const due = state === 'due';
    state = 'idle';
    if (due) trigger();
  };
  const trigger = (): void => {
    if (state !== 'idle') {
      state = 'due';
      return;
    }
    state = 'running';
    // A request fails when the server stops; its restart brings another change, and so another run.
    task().then(again, again);
  };
  return trigger;
}
