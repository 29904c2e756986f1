// One client's connection: its open documents, and the translation between its terms and the engine's.
import { isAbsolute } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  TextDocuments,
  type ClientCapabilities,
  type Connection,
  type Location,
  type Position,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { canonicalPath } from '../../base/host/canonical-path';
import type { JsonDocument } from '../../base/json/document';
import { stringsOf } from '../../base/json/values';
import { isHalfTyped, recognise } from '../../base/store/recognise';
import type { Workspace } from '../../base/store/workspace';
import type { Place } from '../../core/features';
import { ruleContextOf, type RuleContext } from '../../engine/contexts';
import type { InitializationOptions } from '../../protocol/protocol';
import type { Edit } from '../../protocol/span';
import { escapeForEditor } from '../../protocol/text';
import { TwoDrafts } from './two-drafts';
import { UnsavedCode } from './unsaved-code';

const TOP: Position = { line: 0, character: 0 };

/** A file's path, or the URI of an untitled buffer. Other schemes, such as the old side of a diff, have none. */
export function documentKeyOf(uri: string): string | undefined {
  if (uri.startsWith('file:')) return canonicalPath(URI.parse(uri).fsPath);
  // A remote window adds its own address to an untitled buffer that it restores.
  return uri.startsWith('untitled:') ? uri.replace(/^untitled:\/\/[^/]*/, 'untitled:') : undefined;
}

export interface View {
  key: string;
  document: JsonDocument;
  /** Undefined for a document that is not ours. */
  context: RuleContext | undefined;
}

/** One client's connection: its open documents, and the translation between its terms and the engine's. */
export class Session {
  readonly documents = new TextDocuments(TextDocument);
  /** The URI of each open document, as the client spelt it. */
  readonly uris = new Map<string, string>();
  readonly twoDrafts: TwoDrafts;
  readonly unsavedCode: UnsavedCode;
  readonly #keys = new Map<string, string>();

  constructor(
    readonly connection: Connection,
    readonly workspace: Workspace,
    readonly client: ClientCapabilities,
    readonly options: InitializationOptions,
  ) {
    this.unsavedCode = new UnsavedCode(workspace);
    this.unsavedCode.update(stringsOf(options.unsaved));
    this.twoDrafts = new TwoDrafts(workspace, (message, path) => void this.#offerFile(message, path));
  }

  async #offerFile(message: string, path: string): Promise<void> {
    const { window } = this.connection;
    const answer = await window
      .showInformationMessage(escapeForEditor(message), { title: 'Open the Copy' })
      .catch(() => undefined);
    if (answer && this.client.window?.showDocument?.support) {
      await window.showDocument({ uri: this.uriOf(path), takeFocus: true });
    }
  }

  /** Hands a buffer's text, or its closing, to the workspace. Returns its key if it has one. */
  sync(uri: string, text: string | undefined): string | undefined {
    const key = this.#keys.get(uri) ?? documentKeyOf(uri);
    if (key === undefined) return undefined;
    if (text === undefined) {
      this.#keys.delete(uri);
      this.uris.delete(key);
    } else {
      this.#keys.set(uri, key);
      this.uris.set(key, uri);
    }
    this.twoDrafts.beforeEdit(key);
    this.workspace.setOpen(key, text);
    this.twoDrafts.follow(key);
    this.twoDrafts.update();
    this.unsavedCode.update();
    return key;
  }

  uriOf(key: string): string {
    return this.uris.get(key) ?? (isAbsolute(key) ? URI.file(key).toString() : key);
  }

  /** Of the saved file where a buffer with no edits lags behind it, since an editor may miss the change. */
  viewOfLatest(uri: string): View | undefined {
    const { files } = this.workspace;
    const key = this.#keys.get(uri) ?? '';
    return this.view(uri, files.unsaved(key) ?? files.savedSince(key));
  }

  /** Of the buffer, unless another text is given. */
  view(uri: string, text?: JsonDocument): View | undefined {
    const key = this.#keys.get(uri);
    const open = key === undefined ? undefined : this.workspace.files.open.get(key);
    if (key === undefined || !open) return undefined;
    const document = text ?? open.document;
    const last = this.workspace.derive<{ view?: View }>(`view ${key}`, () => ({}));
    if (last.view?.document === document) return last.view;
    const language = this.documents.get(uri)?.languageId;
    const kind =
      language === 'markdown'
        ? undefined
        : (recognise(this.workspace, key, document) ??
          (open.kind && isHalfTyped(document) ? open.kind : undefined));
    open.kind = kind;
    const editor = { sharedWithJson: this.options.extension === true && language === 'json' };
    last.view = {
      key,
      document,
      context: kind && { ...ruleContextOf(this.workspace, key, document, kind), editor },
    };
    return last.view;
  }

  /** Its buffer has no edits, and the file has changed since it was read. */
  isLagging(uri: string): boolean {
    const { files } = this.workspace;
    const key = this.#keys.get(uri) ?? '';
    return !files.unsaved(key) && files.savedSince(key) !== undefined;
  }

  /** As `at`, of the text that the lenses and diagnostics speak of. */
  atLatest(params: {
    textDocument: { uri: string };
    position: Position;
  }): (View & { offset: number }) | undefined {
    const view = this.viewOfLatest(params.textDocument.uri);
    return view && { ...view, offset: view.document.offset(params.position) };
  }

  /** The view and the offset that a request is about. */
  at(params: { textDocument: { uri: string }; position: Position }): (View & { offset: number }) | undefined {
    const view = this.view(params.textDocument.uri);
    return view && { ...view, offset: view.document.offset(params.position) };
  }

  location({ key, range }: Place): Location {
    return { uri: this.uriOf(key), range: range ?? { start: TOP, end: TOP } };
  }

  /** Versioned where the client can take it, so that an edit for older text is refused. */
  workspaceEdit(key: string, document: JsonDocument, edits: readonly Edit[]): WorkspaceEdit {
    const uri = this.uriOf(key);
    const textEdits = edits.map((edit): TextEdit => ({ range: document.range(edit), newText: edit.text }));
    if (!this.client.workspace?.workspaceEdit?.documentChanges) return { changes: { [uri]: textEdits } };
    return {
      documentChanges: [
        { textDocument: { uri, version: this.documents.get(uri)?.version ?? null }, edits: textEdits },
      ],
    };
  }
}
