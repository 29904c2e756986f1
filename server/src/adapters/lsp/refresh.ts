// Tells the client to draw again when the workspace has changed.
import { setTimeout as pause } from 'node:timers/promises';
import { millisecondsSinceStart } from '../../base/host/clock';
import { discoverRoots } from '../../base/store/discovery';
import { knownTopics } from '../../goal/topics';
import { keepCurrentVersion } from '../../goal/versions';
import { DAY } from '../../protocol/dates';
import { coalesceRuns } from '../../protocol/latest';
import { CHANGED } from '../../protocol/protocol';
import { messageOf } from '../../protocol/text';
import type { Diagnostics } from './diagnostics';
import type { Session } from './session';

/** A burst of changes on disk redraws no more often than this. The first is not held back. */
const BURST_MS = 50;
const SWEEP_MS = 150;
const LEASE_MS = 2000;

/** Brings what the client shows up to date after anything but a document's own keystroke. */
export class Refresher {
  #due = false;

  #last = -Infinity;

  constructor(
    private readonly session: Session,
    private readonly diagnostics: Diagnostics,
    private readonly watch: (folders: readonly string[]) => void,
  ) {}

  /** A change during a sweep asks for one more and never cancels it, so no writer is busy enough to starve it. */
  readonly sweepSoon = coalesceRuns(async () => {
    const { workspace, connection } = this.session;
    await pause(SWEEP_MS);
    try {
      this.watch((await discoverRoots(workspace)).folders);
      await this.diagnostics.sweepClosed();
    } catch (error) {
      void connection.window.showErrorMessage(
        `Goalpost could not look over the workspace: ${messageOf(error)}`,
      );
    }
  });

  start(): void {
    const { workspace } = this.session;
    workspace.onChange = () => this.#soon();
    this.sweepSoon();
    this.#refreshAtMidnight();
    setInterval(() => this.#lookAtLeases(), LEASE_MS).unref();
  }

  /** A process that holds a lease can end with no file changing. */
  #lookAtLeases(): void {
    const { workspace } = this.session;
    const ended = [...workspace.leaseHolders].filter(
      ([, holder]) => workspace.host.isRunning(holder) === false,
    );
    for (const [path] of ended) workspace.leaseHolders.delete(path);
    if (ended.length > 0) workspace.invalidate();
  }

  /** Findings go stale at midnight UTC with no file changing. */
  #refreshAtMidnight(): void {
    const { workspace } = this.session;
    const untilJustAfter = DAY - (workspace.now() % DAY) + 1000;
    setTimeout(() => {
      workspace.invalidate();
      this.#refreshAtMidnight();
    }, untilJustAfter).unref();
  }

  #soon(): void {
    const wait = Math.max(0, this.#last + BURST_MS - millisecondsSinceStart());
    if (!this.#due) setTimeout(() => this.#refresh(), wait);
    this.#due = true;
  }

  #refresh(): void {
    const { connection, client, options } = this.session;
    this.#due = false;
    // Keeping a copy of a version cannot wait for the sweep.
    knownTopics(this.session.workspace).forEach(keepCurrentVersion);
    this.session.twoDrafts.update();
    this.session.unsavedCode.update();
    if (client.workspace?.codeLens?.refreshSupport) {
      connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
    }
    if (client.workspace?.inlayHint?.refreshSupport) {
      connection.languages.inlayHint.refresh().catch(() => undefined);
    }
    this.diagnostics.refreshOpen();
    if (options.extension) void connection.sendNotification(CHANGED);
    this.#last = millisecondsSinceStart();
    this.sweepSoon();
  }
}
