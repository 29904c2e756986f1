// The extension's side of the topic's page.
import { basename, dirname, join } from 'node:path';
import { commands, Disposable, Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import { escapeForEditor, messageOf } from '../../../server/src/protocol/text';
import type { ComparedVersions } from '../../../server/src/protocol/topic-page';
import { documentKeyOf } from '../document-keys';
import { openBeside, PanelSet } from '../panel-set';
import type { Server } from '../server';
import type { FromTopicPage, Section, ToTopicPage, View } from './messages';

/** One live page for each topic. Its key is the topic's goal.json, so a command treats the two alike. */
export class TopicPanels extends PanelSet {
  /** Where each page is to go, once it can listen. A hidden page is unloaded. */
  readonly #destinations = new Map<string, ToTopicPage>();
  readonly #listening = new WeakSet<WebviewPanel>();

  constructor(
    private readonly server: Server,
    extension: Uri,
  ) {
    super('goalpost.topic', extension, { style: 'topic.css', script: 'topic.js' });
  }

  show(topic: string, section: Section, view: View = {}, preserveFocus = false): void {
    const key = join(topic, 'goal.json');
    this.#destinations.set(key, { type: 'go', section, view });
    this.#go(this.reveal(key, window.activeTextEditor ? ViewColumn.Two : ViewColumn.Active, preserveFocus));
  }

  #go(panel: WebviewPanel): void {
    const key = this.keyOfPanel(panel);
    const destination = this.#destinations.get(key);
    if (!destination || !this.#listening.has(panel)) return;
    this.#destinations.delete(key);
    void panel.webview.postMessage(destination);
  }

  async #content(key: string, { page, compared }: View): Promise<ToTopicPage> {
    const topic = dirname(key);
    try {
      const { result } = await this.server.run('page', { topic, page });
      const comparison = compared
        ? await this.server
            .run('diff', { topic, ...compared, rows: true })
            .then((done) => done.result as ComparedVersions, messageOf)
        : null;
      return { type: 'topic', key, topic: result, comparison };
    } catch (error) {
      return { type: 'refused', key, text: messageOf(error) };
    }
  }

  protected attach(panel: WebviewPanel): Disposable {
    const key = this.keyOfPanel(panel);
    let view: View = {};
    const refresh = coalesceRuns(async () => {
      if (this.#listening.has(panel)) await panel.webview.postMessage(await this.#content(key, view));
    });
    panel.title = escapeForEditor(`Topic: ${basename(dirname(key))}`);

    return Disposable.from(
      new Disposable(() => this.#listening.delete(panel)),
      this.server.onDidChange(refresh),
      this.server.onDidEdit(({ uri }) => documentKeyOf(uri) === key, refresh),
      panel.onDidChangeViewState(() => panel.visible || this.#listening.delete(panel)),
      panel.webview.onDidReceiveMessage(async (message: FromTopicPage) => {
        if (message.type === 'view') {
          view = message.view;
          this.#listening.add(panel);
          this.#go(panel);
          refresh();
        } else if (message.type === 'open') {
          await openBeside(panel, message);
        } else {
          // The editor polls a page for focus, so after a quick click it would return to the file beside it.
          panel.reveal();
          await commands.executeCommand(`goalpost.${message.name}`, {
            ...message.given,
            topic: dirname(key),
            ask: true,
          });
          // A prompt does not hand focus back to a page.
          if (PanelSet.focused === key) panel.reveal();
        }
      }),
    );
  }
}
