// The extension's side of a task's page, a branch's and a receipt's. Each is drawn again whenever anything changes.
import { basename, dirname, join } from 'node:path';
import { commands, Disposable, EventEmitter, type Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { AgentStatus } from '../../../server/src/protocol/guard';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import { escapeForEditor, messageOf } from '../../../server/src/protocol/text';
import { columnBeside, openBeside, PanelSet } from '../panel-set';
import type { Server } from '../server';
import type { FromTopicPage } from '../topic/messages';
import type { ProofContent, ToProofPage } from './messages';

abstract class ProofPanels extends PanelSet {
  constructor(
    viewType: string,
    protected readonly server: Server,
    extension: Uri,
  ) {
    super(viewType, extension, { style: 'topic.css', script: 'proof.js' });
  }

  /** Fires when a page may have changed though no file of the project has. */
  protected readonly changed = new EventEmitter<void>();

  protected abstract topicOf(key: string): string;
  protected abstract titleOf(key: string): string;
  protected abstract contentOf(key: string): Promise<ProofContent>;

  protected open(key: string, preserveFocus: boolean): void {
    this.reveal(key, window.activeTextEditor ? ViewColumn.Two : ViewColumn.Active, preserveFocus);
  }

  async #obey(panel: WebviewPanel, message: FromTopicPage): Promise<void> {
    if (message.type === 'open') await openBeside(panel, message);
    if (message.type !== 'command') return;

    const given = {
      ...message.given,
      topic: this.topicOf(this.keyOfPanel(panel)),
      column: columnBeside(panel),
    };
    await commands.executeCommand(`goalpost.${message.name}`, { ...given, ask: true });
  }

  protected attach(panel: WebviewPanel): Disposable {
    const refresh = coalesceRuns(async () => {
      if (!panel.visible) return;
      const key = this.keyOfPanel(panel);
      const content = await this.contentOf(key).catch((error: unknown) => ({ report: messageOf(error) }));
      await panel.webview.postMessage({ ...content, key } satisfies ToProofPage);
    });
    panel.title = escapeForEditor(this.titleOf(this.keyOfPanel(panel)));

    return Disposable.from(
      this.server.onDidChange(refresh),
      this.changed.event(refresh),

      panel.webview.onDidReceiveMessage(async (message: FromTopicPage) => {
        await this.#obey(panel, message);
        refresh();
      }),
    );
  }
}

/** Asking starts a process for each guard, so the answer is kept this long. */
const AGENTS_MS = 10_000;

/** Its key is the task's goal.json, so a command treats the two alike. */
export class TaskPanels extends ProofPanels {
  #agents: { at: number; statuses: Promise<AgentStatus[] | undefined> } | undefined;

  constructor(server: Server, extension: Uri) {
    super('goalpost.task', server, extension);
  }

  show(topic: string): void {
    this.open(join(topic, 'goal.json'), false);
  }

  forgetAgents(): void {
    this.#agents = undefined;
    this.changed.fire();
  }

  protected topicOf(key: string): string {
    return dirname(key);
  }

  protected titleOf(key: string): string {
    return `Task: ${basename(dirname(key))}`;
  }

  protected async contentOf(key: string): Promise<ProofContent> {
    if (!this.#agents || Date.now() - this.#agents.at > AGENTS_MS) {
      const statuses = this.server.run('agents', {}).then(
        ({ result }) => result.agents,
        () => undefined,
      );
      this.#agents = { at: Date.now(), statuses };
    }
    const { statuses } = this.#agents;
    const { screen, result } = await this.server.run('taskPage', { topic: dirname(key) });
    const isOver = result.headline === 'FINISHED' || result.headline === 'ABANDONED';
    return { report: screen ?? '', agents: isOver ? undefined : await statuses };
  }
}

/** Its key is the folder that the review was asked for in. */
export class BranchPanels extends ProofPanels {
  /** By folder: a test command that the person typed. */
  readonly #typed = new Map<string, string | undefined>();

  constructor(server: Server, extension: Uri) {
    super('goalpost.branch', server, extension);
  }

  show(folder: string, test: string | undefined): void {
    this.#typed.set(folder, test);
    this.open(folder, false);
    this.changed.fire();
  }

  protected topicOf(key: string): string {
    return key;
  }

  protected titleOf(key: string): string {
    return `Review: ${basename(key)}`;
  }

  protected async contentOf(key: string): Promise<ProofContent> {
    const { screen, result } = await this.server.run('review', { path: key, test: this.#typed.get(key) });
    return { report: screen ?? `No code differs from ${result.since}.` };
  }
}

/** Its key is the receipt's file. */
export class ReceiptPanels extends ProofPanels {
  constructor(server: Server, extension: Uri) {
    super('goalpost.receipt', server, extension);
  }

  show(receipt: string): void {
    this.open(receipt, true);
  }

  /** Turns each open page of a topic's receipts to its newest. Returns whether there was one. */
  turnTo(receipt: string): boolean {
    const panels = this.panelsWhere((key) => dirname(key) === dirname(receipt));
    for (const panel of panels) this.rekey(panel, receipt);
    this.changed.fire();
    return panels.length > 0;
  }

  protected topicOf(key: string): string {
    return dirname(dirname(key));
  }

  protected titleOf(key: string): string {
    return `Receipt: ${basename(this.topicOf(key))}`;
  }

  protected async contentOf(key: string): Promise<ProofContent> {
    const { screen } = await this.server.run('audit', { topic: this.topicOf(key), receipt: key });
    return { report: screen ?? '' };
  }
}
