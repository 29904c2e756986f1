// The client's one line to the language server.
import {
  type CancellationToken,
  commands,
  type Disposable,
  EventEmitter,
  type ExtensionContext,
  type TextDocument,
  Uri,
  window,
  workspace,
} from 'vscode';
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import type { ArgumentsOf, OperationName, ResultOf } from '../../server/src/engine/operations/all';
import type { Done, Reply, RunOptions } from '../../server/src/protocol/operations';
import {
  CHANGED,
  DESCRIBE,
  type Description,
  GOAL_LANGUAGE,
  type InitializationOptions,
  PROGRESS,
  type ProgressParams,
  RUN,
  SAVED,
  SHOW_SAVED,
  type ShowSavedParams,
  UNSAVED,
  USE_GOVERNOR,
} from '../../server/src/protocol/protocol';
import { Refusal } from '../../server/src/protocol/refusal';
import { GovernorChoices } from './governor-choices';
import { followSaves } from './saves';
import { UnreachableItemDecorations } from './views/unreachable-items';

/** The server has written the file. An editor reloads a clean tab when it notices, and an edited one never. */
async function showSaved({ uri, version }: ShowSavedParams): Promise<void> {
  const document = workspace.textDocuments.find((open) => open.uri.toString() === Uri.parse(uri).toString());
  const active = window.activeTextEditor;
  if (!document || (!document.isDirty && active?.document !== document)) return;
  // Only the active editor can be reverted.
  await window.showTextDocument(
    document,
    window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn,
  );
  if (document.version === version && window.activeTextEditor?.document === document) {
    await commands.executeCommand('workbench.action.files.revert');
  }
}

function unsavedPaths(): string[] {
  return workspace.textDocuments
    .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')
    .map(({ uri }) => uri.fsPath);
}

/** The language server, started on first need. */
export class Server {
  readonly #changed = new EventEmitter<void>();
  /** Fires when it starts, and whenever something that it has read changes. */
  readonly onDidChange = this.#changed.event;
  #client: Promise<LanguageClient> | undefined;
  readonly #progress = new Map<number, (label: string) => void>();
  #runs = 0;
  #unsaved: string | undefined;
  readonly governors: GovernorChoices;

  constructor(private readonly context: ExtensionContext) {
    this.governors = new GovernorChoices(
      context.workspaceState,
      async (choice) => void (await (await this.#client)?.sendRequest(USE_GOVERNOR, choice)),
    );
    context.subscriptions.push(
      this.governors,
      workspace.onDidGrantWorkspaceTrust(async () => (await this.#client)?.restart()),
      workspace.onDidChangeTextDocument(() => this.#tellUnsaved()),
      workspace.onDidSaveTextDocument(() => this.#tellUnsaved()),
      followSaves(async (save) => (await this.#client)?.sendNotification(SAVED, save)),
      workspace.onDidOpenTextDocument(() => this.#tellUnsaved()),
      workspace.onDidCloseTextDocument(() => this.#tellUnsaved()),
    );
  }

  async #tellUnsaved(): Promise<void> {
    const client = await this.#client;
    const paths = unsavedPaths();
    if (!client || paths.join() === this.#unsaved) return;

    this.#unsaved = paths.join();
    await client.sendNotification(UNSAVED, { paths });
  }

  /** Calls back once the server can be asked about an edit to a document that is wanted. */
  onDidEdit(isWanted: (document: TextDocument) => boolean, listener: () => void): Disposable {
    // The language client listens too, and must send the change first.
    return workspace.onDidChangeTextDocument(
      ({ document }) => this.started && isWanted(document) && setTimeout(listener),
    );
  }

  get started(): boolean {
    return this.#client !== undefined;
  }

  client(): Promise<LanguageClient> {
    this.#client ??= this.#start();
    return this.#client;
  }

  async #start(): Promise<LanguageClient> {
    const { context } = this;
    const decorations = new UnreachableItemDecorations();
    const initializationOptions = (): InitializationOptions => ({
      extension: true,
      trusted: workspace.isTrusted,
      keptCopies: Uri.joinPath(context.globalStorageUri, 'versions').fsPath,
      settings: workspace.getConfiguration().get('goalpost'),
      governors: this.governors.all(),
      unsaved: unsavedPaths(),
    });
    const client = new LanguageClient(
      'goalpost',
      'Goalpost',
      { module: context.asAbsolutePath('dist/cli.js'), args: ['lsp'], transport: TransportKind.stdio },
      {
        documentSelector: [
          ...['file', 'untitled'].flatMap((scheme) =>
            [GOAL_LANGUAGE, 'json'].map((language) => ({ scheme, language })),
          ),
          { scheme: 'file', language: 'markdown' },
        ],
        synchronize: { configurationSection: 'goalpost' },
        initializationOptions,
        middleware: {
          handleDiagnostics(uri, diagnostics, next) {
            decorations.set(uri, diagnostics);
            next(uri, diagnostics);
          },
        },
      },
    );
    context.subscriptions.push(
      decorations,
      client.onDidChangeState(({ newState }) => newState === State.Running && this.#changed.fire()),
    );
    client.onNotification(CHANGED, () => this.#changed.fire());
    client.onNotification(PROGRESS, ({ progressId, label }: ProgressParams) =>
      this.#progress.get(progressId)?.(label),
    );
    client.onRequest(SHOW_SAVED, showSaved);
    await client.start();
    return client;
  }

  async stop(): Promise<void> {
    await (await this.#client)?.stop();
  }

  async run<Name extends OperationName>(
    operation: Name,
    args: ArgumentsOf<Name>,
    {
      token,
      onProgress,
      ...options
    }: RunOptions & { token?: CancellationToken; onProgress?: (label: string) => void } = {},
  ): Promise<Done<ResultOf<Name>>> {
    const client = await this.client();
    await this.#tellUnsaved();
    const progressId = ++this.#runs;
    if (onProgress) this.#progress.set(progressId, onProgress);
    const params = { operation, args, ...options, progressId: onProgress && progressId };
    const replying = token
      ? client.sendRequest<Reply<ResultOf<Name>>>(RUN, params, token)
      : client.sendRequest<Reply<ResultOf<Name>>>(RUN, params);
    const reply = await replying.finally(() => this.#progress.delete(progressId));
    if ('refused' in reply) throw new Refusal(reply.refused, reply.reason, reply.path);
    return reply;
  }

  async describe(uri: Uri): Promise<Description | undefined> {
    const client = await this.#client;
    return (await client?.sendRequest<Description | null>(DESCRIBE, { uri: uri.toString() })) ?? undefined;
  }
}
