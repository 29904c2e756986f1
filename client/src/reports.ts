// Shows results and refusals: as read-only documents, and as notifications.
import {
  EventEmitter,
  TabInputText,
  TabInputTextDiff,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Disposable,
} from 'vscode';
import type { Done } from '../../server/src/protocol/operations';
import { Refusal } from '../../server/src/protocol/refusal';
import { escapeForEditor } from '../../server/src/protocol/text';
import { Cancelled } from './commands/given';

const SCHEME = 'goalpost';

function textOf({ report, warnings }: Done<unknown>): string {
  const notes =
    warnings.length > 0
      ? ['', `Warnings (${warnings.length}):`, ...warnings.map((warning) => `  ${warning}`)]
      : [];
  return `${[...report, ...notes].join('\n')}\n`;
}

/** Read-only documents. Reports are plain text, so that nothing in a title can become markup. */
export class Reports implements Disposable {
  readonly #texts = new Map<string, string>();
  readonly #changed = new EventEmitter<Uri>();
  readonly #provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: this.#changed.event,
    provideTextDocumentContent: ({ path }) => this.#texts.get(path) ?? '',
  });

  dispose(): void {
    this.#provider.dispose();
  }

  document(name: string, text: string): Uri {
    const uri = Uri.from({ scheme: SCHEME, path: `/${name}` });
    this.#texts.set(uri.path, text);
    this.#changed.fire(uri);
    return uri;
  }

  async show(name: string, done: Done<unknown>): Promise<Uri> {
    const uri = this.document(`${name}.goalpost-report`, textOf(done));
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Two, preserveFocus: true, preview: true });
    return uri;
  }

  async close(uri: Uri): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter(
        ({ input }) =>
          (input instanceof TabInputTextDiff
            ? input.original
            : input instanceof TabInputText && input.uri
          ).toString() === uri.toString(),
      ),
      true,
    );
  }
}

/** A short result as a notification. It is not awaited, since it stays until it is dismissed. */
export function announce({ summary, warnings }: Done<unknown>): void {
  const message = [summary, ...warnings.slice(0, 2)].join(' ');
  void (warnings.length > 0
    ? window.showWarningMessage(escapeForEditor(message))
    : window.showInformationMessage(escapeForEditor(message)));
}

export function announceResult<Result>(done: Done<Result>): Result {
  announce(done);
  return done.result;
}

/** A refusal is an answer, shown to the user and returned to the caller. Cancelling is silent. */
export async function reportRefusal(action: () => Promise<unknown>): Promise<unknown> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    if (!(error instanceof Refusal)) throw error;
    void window.showErrorMessage(escapeForEditor(error.message));
    return { refused: error.message };
  }
}
