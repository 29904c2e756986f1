// Keeps the code's fingerprint up to date for an editor, in the background.
import { setTimeout as pause } from 'node:timers/promises';
import { millisecondsSinceStart } from '../../base/host/clock';
import type { Workspace } from '../../base/store/workspace';
import { refreshCode } from '../../goal/evidence/code-fingerprints';
import { loadActiveTaskIn } from '../../goal/nearby';
import { coalesceRuns } from '../../protocol/latest';

const QUIET_MS = 100;
/** A watcher misses some changes, and hears nothing from outside the workspace's folders. */
const POLL_MS = 5000;
/** Polling takes at most this share of the time, however large the repository. */
const POLL_SHARE = 1 / 50;

/** Returns the function to call when a file may have changed. It runs no git until a result has been asked about. */
export function followCode(workspace: Workspace): () => void {
  let lastDuration = 0;
  let poll: NodeJS.Timeout | undefined;

  const lookSoon = coalesceRuns(async () => {
    clearTimeout(poll);
    await pause(Math.max(QUIET_MS, lastDuration), undefined, { ref: false });
    const began = millisecondsSinceStart();
    try {
      await refreshCode(workspace);
      // A commit changes no code, and may end a task.
      for (const root of workspace.choices.roots) await loadActiveTaskIn(workspace, root);
    } finally {
      lastDuration = millisecondsSinceStart() - began;
      poll = setTimeout(lookSoon, Math.max(POLL_MS, lastDuration / POLL_SHARE)).unref();
    }
  });
  lookSoon();
  return lookSoon;
}
