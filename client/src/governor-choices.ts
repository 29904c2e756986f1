// Remembers which governor the user chose for each draft plan.
import { sep } from 'node:path';
import {
  Disposable,
  EventEmitter,
  window,
  workspace,
  type ExtensionContext,
  type TextDocument,
} from 'vscode';
import type { GovernorChoice } from '../../server/src/protocol/protocol';
import { documentKeyOf } from './document-keys';

const STORED = 'governors';

/** White space may be reformatted on the way to a new file. */
function bare(document: TextDocument): string {
  return document.getText().replace(/\s+/g, '');
}

/**
 * No event tells of Save As. It copies the active editor's text into the new file and saves that, all before
 * the editor turns to it. No other open draft can be its source, however alike.
 */
function savedAsFrom(saved: TextDocument): TextDocument | undefined {
  const active = window.activeTextEditor?.document;
  return active && active !== saved && active.languageId === 'json' && bare(active) === bare(saved)
    ? active
    : undefined;
}

/** Which governor each draft is checked against. A choice follows its draft through save, rename and reload. */
export class GovernorChoices implements Disposable {
  readonly #moved = new EventEmitter<{ from: string; to: string }>();
  /** Fires when any JSON document is saved under another name, or renamed. */
  readonly onDidMove = this.#moved.event;
  readonly #listeners: Disposable;

  constructor(
    private readonly state: ExtensionContext['workspaceState'],
    private readonly tell: (choice: GovernorChoice) => Promise<void>,
  ) {
    this.#listeners = Disposable.from(
      this.#moved,
      workspace.onDidSaveTextDocument((saved) => {
        const source = savedAsFrom(saved);
        if (source) this.#follow(documentKeyOf(source.uri), documentKeyOf(saved.uri));
      }),
      workspace.onDidRenameFiles(({ files }) =>
        files.forEach(({ oldUri, newUri }) =>
          this.#follow(documentKeyOf(oldUri), documentKeyOf(newUri), { isGone: true }),
        ),
      ),
      workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => this.#forget(documentKeyOf(uri)))),
      workspace.onDidCloseTextDocument((document) => {
        // The next untitled buffer may get the same name.
        if (document.isUntitled && document.isClosed) this.#forget(documentKeyOf(document.uri));
      }),
    );
  }

  all(): GovernorChoice[] {
    return this.state.get(STORED, []);
  }

  of(key: string): string | undefined {
    return this.all().find(({ file }) => file === key)?.governor;
  }

  async set(choice: GovernorChoice): Promise<void> {
    const others = this.all().filter(({ file }) => file !== choice.file);
    await Promise.all([
      this.state.update(STORED, choice.governor === undefined ? others : [...others, choice]),
      this.tell(choice),
    ]);
  }

  #forget(key: string): void {
    if (this.of(key) !== undefined) void this.set({ file: key });
  }

  /** Nothing here waits: the old document closes next, and by then its panel must have moved. */
  #follow(from: string, to: string, { isGone = false } = {}): void {
    const moving = this.all().filter(({ file }) => file === from || file.startsWith(from + sep));
    for (const { file, governor } of moving) {
      void this.set({ file: to + file.slice(from.length), governor });
      if (isGone) this.#forget(file);
    }
    this.#moved.fire({ from, to });
  }

  dispose(): void {
    this.#listeners.dispose();
  }
}
