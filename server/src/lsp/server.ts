import {
  CodeActionKind,
  createConnection,
  DocumentDiagnosticReportKind,
  TextDocumentSyncKind,
  type InitializeParams,
  type MessageReader,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { objectOf } from '../json/values';
import {
  RUN,
  USE_GOVERNOR,
  type GovernorChoice,
  type InitializationOptions,
  type RunParams,
} from '../shared/protocol';
import { Workspace } from '../workspace/workspace';
import { FIX_ALL, provideCodeActions } from './code-actions';
import { COMMANDS, provideCommands } from './commands';
import { Diagnostics } from './diagnostics';
import { provideDescriptions, provideLenses } from './lenses';
import { provideNavigation } from './navigation';
import { runForClient } from './operations';
import { showIndexing } from './progress';
import { provideCompletion, provideHover, provideJsonFeatures, registerGoalLanguage } from './reading';
import { Refresher } from './refresh';
import { keyOf, Session } from './session';
import { watchDisk } from './watching';
import { OneWriteWriter } from './writer';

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
  return folders.flatMap(({ uri }) => keyOf(uri) ?? []);
}

function chooseGovernor(workspace: Workspace, { file, governor }: GovernorChoice): void {
  if (governor === undefined) workspace.governorChoices.delete(file);
  else workspace.governorChoices.set(file, governor);
  workspace.invalidate();
}

function followDocuments(session: Session, diagnostics: Diagnostics, refresher: Refresher): void {
  const { documents, workspace, connection } = session;
  documents.onDidOpen(() => refresher.sweepSoon());
  documents.onDidChangeContent(({ document }) => {
    const key = session.sync(document.uri, document.getText());
    if (key !== undefined) diagnostics.edited(key);
  });
  documents.onDidSave(({ document }) => workspace.changed(keyOf(document.uri) ?? document.uri));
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

function followWorkspace({ connection, workspace, client }: Session): void {
  connection.onDidChangeConfiguration(({ settings }) => {
    workspace.settings = objectOf(objectOf(settings).goalpost ?? workspace.settings);
    workspace.invalidate();
  });
  if (!client.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    workspace.roots = [
      ...workspace.roots.filter((root) => !pathsOf(removed).includes(root)),
      ...pathsOf(added),
    ];
    workspace.discovery = undefined;
    workspace.seenTopics.clear();
    workspace.reload();
    workspace.invalidate();
  });
}

export function serve(clock: () => number, keptCopies: string | undefined): void {
  const connection = // The library takes a stream with a writer, though its types do not say so. With the stream it exits when the client goes.
    createConnection(process.stdin as unknown as MessageReader, new OneWriteWriter());
  connection.onInitialize((params: InitializeParams) => {
    const options: InitializationOptions = objectOf(params.initializationOptions);
    const workspace = new Workspace({
      clock,
      trusted: options.trusted,
      keptCopies: options.keptCopies ?? keptCopies,
    });
    workspace.settings = options.settings ?? {};
    workspace.roots = pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : []));
    for (const choice of options.governors ?? []) chooseGovernor(workspace, choice);
    const session = new Session(connection, workspace, params.capabilities, options);
    const diagnostics = new Diagnostics(session);
    const refresher = new Refresher(session, diagnostics);
    const watching = watchDisk(session);
    followDocuments(session, diagnostics, refresher);
    for (const provide of [
      provideLenses,
      provideDescriptions,
      provideHover,
      provideCompletion,
      provideJsonFeatures,
      provideNavigation,
      provideCodeActions,
      provideCommands,
      showIndexing,
    ])
      provide(session);
    connection.onRequest(RUN, (request: RunParams) => runForClient(session, request));
    connection.onRequest(USE_GOVERNOR, (choice: GovernorChoice) => chooseGovernor(workspace, choice));
    connection.onInitialized(() => {
      watching.register();
      followWorkspace(session);
      refresher.start();
      if (options.extension) registerGoalLanguage(session);
    });
    return { capabilities: capabilities(session, diagnostics), serverInfo: { name: 'goalpost' } };
  });
  connection.listen();
}
