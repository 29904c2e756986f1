import { EventEmitter, Range, Uri, workspace, WorkspaceEdit, type ExtensionContext } from 'vscode';
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node';
import type {
  ArgumentsOf,
  Done,
  OperationName,
  Reply,
  ResultOf,
  RunOptions,
} from '../../server/src/shared/operations';
import {
  CHANGED,
  DESCRIBE,
  EDIT_AND_SAVE,
  GOAL_LANGUAGE,
  RUN,
  USE_GOVERNOR,
  type Description,
  type EditAndSaveParams,
  type GovernorChoice,
  type InitializationOptions,
} from '../../server/src/shared/protocol';
import { Refusal } from '../../server/src/shared/refusal';
import { Fading } from './views/fading';

const CHOICES = 'governors';

/** How the server knows a document: by its path, or by its URI if it has none. */
export function keyOf(uri: Uri): string {
  return uri.scheme === 'file' ? uri.fsPath : uri.toString();
}

export function uriOf(key: string): Uri {
  return key.startsWith('untitled:') ? Uri.parse(key) : Uri.file(key);
}

async function editAndSave({ uri, version, start, end, text }: EditAndSaveParams): Promise<boolean> {
  const document = workspace.textDocuments.find((open) => open.uri.toString() === Uri.parse(uri).toString());
  if (document?.version !== version) return false;
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
  return (
    (await workspace.applyEdit(edit)) && (document.isUntitled || !document.isDirty || (await document.save()))
  );
}

/** The language server, started on first need. */
export class Server {
  readonly #changed = new EventEmitter<void>();
  /** Fires when it starts, and whenever something that it has read changes. */
  readonly onDidChange = this.#changed.event;
  #client: Promise<LanguageClient> | undefined;
  #choices: GovernorChoice[];

  constructor(private readonly context: ExtensionContext) {
    this.#choices = context.workspaceState.get(CHOICES, []);
    context.subscriptions.push(
      workspace.onDidGrantWorkspaceTrust(async () => (await this.#client)?.restart()),
      // The next untitled buffer will get the same name.
      workspace.onDidCloseTextDocument(
        ({ uri, isUntitled }) =>
          isUntitled &&
          this.#choices.some(({ file }) => file === keyOf(uri)) &&
          this.useGovernor({ file: keyOf(uri) }),
      ),
    );
  }

  get started(): boolean {
    return this.#client !== undefined;
  }

  client(): Promise<LanguageClient> {
    return (this.#client ??= this.#start());
  }

  async #start(): Promise<LanguageClient> {
    const { context } = this;
    const fading = new Fading();
    const initializationOptions = (): InitializationOptions => ({
      extension: true,
      trusted: workspace.isTrusted,
      keptCopies: Uri.joinPath(context.globalStorageUri, 'versions').fsPath,
      settings: workspace.getConfiguration().get('goalpost'),
      governors: this.#choices,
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
            fading.set(uri, diagnostics);
            next(uri, diagnostics);
          },
        },
      },
    );
    context.subscriptions.push(
      fading,
      client.onDidChangeState(({ newState }) => newState === State.Running && this.#changed.fire()),
    );
    client.onNotification(CHANGED, () => this.#changed.fire());
    client.onRequest(EDIT_AND_SAVE, editAndSave);
    await client.start();
    return client;
  }

  async stop(): Promise<void> {
    await (await this.#client)?.stop();
  }

  async run<Name extends OperationName>(
    operation: Name,
    args: ArgumentsOf<Name>,
    options: RunOptions = {},
  ): Promise<Done<ResultOf<Name>>> {
    const reply = await (
      await this.client()
    ).sendRequest<Reply<ResultOf<Name>>>(RUN, { operation, args, ...options });
    if ('refused' in reply) throw new Refusal(reply.refused, reply.reason);
    return reply;
  }

  async describe(uri: Uri): Promise<Description | undefined> {
    const client = await this.#client;
    return (await client?.sendRequest<Description | null>(DESCRIBE, { uri: uri.toString() })) ?? undefined;
  }

  governorOf(key: string): string | undefined {
    return this.#choices.find(({ file }) => file === key)?.governor;
  }

  async useGovernor(choice: GovernorChoice): Promise<void> {
    this.#choices = [
      ...this.#choices.filter(({ file }) => file !== choice.file),
      ...(choice.governor === undefined ? [] : [choice]),
    ];
    await this.context.workspaceState.update(
      CHOICES,
      this.#choices.filter(({ file }) => uriOf(file).scheme === 'file'),
    );
    await (await this.client()).sendRequest(USE_GOVERNOR, choice);
  }
}
