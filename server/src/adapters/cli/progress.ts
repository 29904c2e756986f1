// Shows long work at a terminal.
import { millisecondsSinceStart } from '../../base/host/clock';

const QUIET_MS = 500;
const REDRAW_MS = 100;

let drawnAt: number | undefined;

/** One line on a terminal's standard error, only once the work has proved long. `done >= total` clears it. */
export function showProgress(label: string, done: number, total: number): void {
  const now = millisecondsSinceStart();
  if (done >= total) {
    if (drawnAt !== undefined) process.stderr.write('\r\x1b[K');
    drawnAt = undefined;
  } else if (now > QUIET_MS && now - (drawnAt ?? 0) > REDRAW_MS && process.stderr.isTTY) {
    process.stderr.write(`\r\x1b[K${label}${total > 1 ? `: ${done} of ${total}` : ''}`);
    drawnAt = now;
  }
}
