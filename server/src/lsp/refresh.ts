import { DAY } from '../goal/dates';
import { CHANGED } from '../shared/protocol';
import { messageOf } from '../shared/text';
import { keep } from '../workspace/kept';
import { knownTopics } from '../workspace/topic';
import type { Diagnostics } from './diagnostics';
import type { Session } from './session';

/** A burst of changes on disk redraws no more often than this. The first is not held back. */
const BURST_MS = 50;
const SWEEP_MS = 150;

/** Brings what the client shows up to date after anything but a document's own keystroke. */
export class Refresher {
  #due = false;
  #sweepTimer: NodeJS.Timeout | undefined;
  #last = -Infinity;

  constructor(
    private readonly session: Session,
    private readonly diagnostics: Diagnostics,
  ) {}

  start(): void {
    const { workspace } = this.session;
    workspace.onChange = () => this.#soon();
    this.sweepSoon();
    // Findings go stale at midnight UTC with no file changing.
    const atMidnight = (): void =>
      void setTimeout(() => (workspace.invalidate(), atMidnight()), DAY - (Date.now() % DAY) + 1000).unref();
    atMidnight();
  }

  #soon(): void {
    if (!this.#due) setTimeout(() => this.#refresh(), Math.max(0, this.#last + BURST_MS - performance.now()));
    this.#due = true;
  }

  #refresh(): void {
    const { connection, client, options } = this.session;
    this.#due = false;
    if (client.workspace?.codeLens?.refreshSupport)
      connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
    if (client.workspace?.inlayHint?.refreshSupport)
      connection.languages.inlayHint.refresh().catch(() => undefined);
    this.diagnostics.refreshOpen();
    if (options.extension) void connection.sendNotification(CHANGED);
    this.#last = performance.now();
    this.sweepSoon();
  }

  sweepSoon(): void {
    clearTimeout(this.#sweepTimer);
    this.#sweepTimer = setTimeout(() => {
      this.#sweep().catch((error: unknown) =>
        this.session.connection.window.showErrorMessage(
          `Goalpost could not look over the workspace: ${messageOf(error)}`,
        ),
      );
    }, SWEEP_MS);
  }

  async #sweep(): Promise<void> {
    const { workspace } = this.session;
    await this.diagnostics.sweepClosed();
    for (const { saved } of knownTopics(workspace)) if (saved) keep(workspace, saved);
  }
}
