// The language server's entry: its capabilities, and the wiring of each feature to one connection.
import {
  type CancellationToken,
  CodeActionKind,
  type Connection,
  createConnection,
  DocumentDiagnosticReportKind,
  ErrorCodes,
  type InitializeParams,
  Message,
  type MessageReader,
  ResponseError,
  type ServerCapabilities,
  StreamMessageWriter,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { objectOf, stringOf } from '../../base/json/values';
import { Workspace } from '../../base/store/workspace';
import type { OperationName } from '../../engine/operations/all';
import { topicAround } from '../../goal/topics';
import { keepCurrentVersion } from '../../goal/versions';
import { noteSave, type Save } from '../../guard/editor-saves';
import {
  type GovernorChoice,
  type InitializationOptions,
  RUN,
  type RunParams,
  SAVED,
  UNSAVED,
  USE_GOVERNOR,
} from '../../protocol/protocol';
import { FIX_ALL, provideCodeActions } from './code-actions';
import { COMMANDS, provideCommands } from './commands';
import { provideCompletion } from './completion';
import { Diagnostics } from './diagnostics';
import { provideHover } from './hover';
import { provideJsonFeatures, registerGoalLanguage } from './json-features';
import { provideDescriptions, provideLenses } from './lenses';
import { provideNavigation } from './navigation';
import { runForClient } from './operations';
import { showIndexing } from './progress';
import { Refresher } from './refresh';
import { documentKeyOf, Session } from './session';
import { applySettings } from './settings';
import { watchDisk } from './watching';

function capabilities({ options }: Session, { pulled }: Diagnostics): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    codeLensProvider: {},
    hoverProvider: true,
    completionProvider: { triggerCharacters: ['"'] },
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    renameProvider: { prepareProvider: true },
    inlayHintProvider: true,
    documentSymbolProvider: { label: 'Goalpost' },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    ...(pulled && {
      diagnosticProvider: {
        identifier: 'goalpost',
        interFileDependencies: true,
        workspaceDiagnostics: false,
      },
    }),
    // Our own client registers the commands itself, and these two for the goal language alone.
    ...(!options.extension && {
      executeCommandProvider: { commands: COMMANDS },
      documentFormattingProvider: true,
      foldingRangeProvider: true,
    }),
  };
}

function pathsOf(folders: readonly { uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => documentKeyOf(uri) ?? []);
}

function chooseGovernor(workspace: Workspace, { file, governor }: GovernorChoice): void {
  const governors = new Map(workspace.choices.governors);
  if (governor === undefined) governors.delete(file);
  else governors.set(file, governor);
  workspace.choose({ governors });
}

function followDocuments(session: Session, diagnostics: Diagnostics, refresher: Refresher): void {
  const { documents, workspace, connection } = session;
  documents.onDidOpen(({ document }) => {
    const topic = topicAround(workspace, documentKeyOf(document.uri) ?? '');
    if (topic) keepCurrentVersion(topic);
    refresher.sweepSoon();
  });
  documents.onDidChangeContent(({ document }) => {
    const key = session.sync(document.uri, document.getText());
    if (key !== undefined) diagnostics.edited(key);
  });
  documents.onDidSave(({ document }) => {
    workspace.changed(documentKeyOf(document.uri) ?? document.uri);
    session.unsavedCode.update();
  });
  documents.onDidClose(({ document }) => {
    const key = session.sync(document.uri, undefined);
    if (key !== undefined) diagnostics.closed(key);
    refresher.sweepSoon();
  });
  documents.listen(connection);
  connection.languages.diagnostics.on(({ textDocument }) => ({
    kind: DocumentDiagnosticReportKind.Full,
    items: diagnostics.ofOpen(textDocument.uri),
  }));
}

function followWorkspace(session: Session): void {
  const { connection, workspace, client } = session;
  connection.onDidChangeConfiguration(({ settings }) =>
    applySettings(session, objectOf(settings).goalpost ?? workspace.choices.settings),
  );
  if (!client.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    workspace.choose({
      roots: [
        ...workspace.choices.roots.filter((root) => !pathsOf(removed).includes(root)),
        ...pathsOf(added),
      ],
    });
    workspace.reload();
  });
}

/** The protocol wants every request after `shutdown` refused, which the library leaves to us. */
function connect(): Connection {
  let isShutDown = false;
  const writer = new StreamMessageWriter(process.stdout);
  // The library takes a stream with a writer, though its types do not say so. With the stream it exits when the client goes.
  const connection = createConnection(process.stdin as unknown as MessageReader, writer, {
    messageStrategy: {
      handleMessage(message, next) {
        if (!isShutDown || !Message.isRequest(message)) return next(message);
        const error = new ResponseError(ErrorCodes.InvalidRequest, 'The server has been shut down.').toJson();
        return writer.write({ jsonrpc: '2.0', id: message.id, error } as Message);
      },
    },
  });
  connection.onShutdown(() => {
    isShutDown = true;
  });
  return connection;
}

function openSession(
  connection: Connection,
  params: InitializeParams,
  clock: () => number,
  keptCopies: string | undefined,
): Session {
  const options: InitializationOptions = objectOf(params.initializationOptions);
  const workspace = new Workspace({
    clock,
    trusted: (options.trusted ?? true) === true,
    keptCopies: stringOf(options.keptCopies) ?? keptCopies,
  });
  workspace.choose({
    roots: pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : [])),
  });
  for (const choice of options.governors ?? []) chooseGovernor(workspace, choice);

  const session = new Session(connection, workspace, params.capabilities, options);
  applySettings(session, options.settings);
  return session;
}

/** The requests that only our own client makes. */
function provideOwnRequests(session: Session): void {
  const { connection, workspace } = session;
  connection.onRequest(RUN, (request: RunParams<OperationName>, token: CancellationToken) => {
    const cancelled = new AbortController();
    token.onCancellationRequested(() => cancelled.abort());
    return runForClient(session, request, cancelled.signal);
  });
  connection.onNotification(SAVED, (save: Save) => noteSave(session.workspace.host, save));
  connection.onNotification(UNSAVED, ({ paths }: { paths: string[] }) => session.unsavedCode.update(paths));
  connection.onRequest(USE_GOVERNOR, (choice: GovernorChoice) => chooseGovernor(workspace, choice));
}

const PROVIDERS = [
  provideLenses,
  provideDescriptions,
  provideHover,
  provideCompletion,
  provideJsonFeatures,
  provideNavigation,
  provideCodeActions,
  provideCommands,
  provideOwnRequests,
  showIndexing,
];

export function serve(clock: () => number, keptCopies: string | undefined): void {
  const connection = connect();
  connection.onInitialize((params: InitializeParams) => {
    const session = openSession(connection, params, clock, keptCopies);
    const diagnostics = new Diagnostics(session);
    const watching = watchDisk(session);
    const refresher = new Refresher(session, diagnostics, watching.cover);
    followDocuments(session, diagnostics, refresher);
    for (const provide of PROVIDERS) provide(session);

    connection.onInitialized(() => {
      watching.register();
      followWorkspace(session);
      refresher.start();
      if (session.options.extension) registerGoalLanguage(session);
    });
    return { capabilities: capabilities(session, diagnostics), serverInfo: { name: 'goalpost' } };
  });
  connection.listen();
}
