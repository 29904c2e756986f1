// A plain protocol client over standard input and output, for tests and the benchmark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';

export const uriOf = (path) => (/^[a-z]{2,}:/.test(path) ? path : URI.file(path).toString());

export class ProtocolClient {
  /** The diagnostics last pushed, by URI. */
  pushed = new Map();
  /** Everything that the server sent unasked. */
  received = [];
  handlers = {};
  #documents = new Map();

  constructor(args, env = {}, node = process.execPath) {
    this.child = spawn(node, args, {
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const reader = new StreamMessageReader(this.child.stdout);
    // A server that is stopped in mid-message would leave this timer running for ever.
    reader.partialMessageTimeout = 0;
    this.connection = createMessageConnection(reader, new StreamMessageWriter(this.child.stdin));
    const receive = (method, params) => {
      this.received.push({ method, params });
      if (method === 'textDocument/publishDiagnostics') this.pushed.set(params.uri, params.diagnostics);
      return this.handlers[method]?.(params) ?? null;
    };
    this.connection.onNotification(receive);
    this.connection.onRequest(receive);
    this.connection.onUnhandledProgress((params) => receive('$/progress', params));
    this.connection.listen();
  }

  async initialize(roots, capabilities = {}, initializationOptions = {}) {
    const workspaceFolders =
      roots.length > 0 ? roots.map((root) => ({ uri: uriOf(root), name: root })) : null;
    this.capabilities = (
      await this.request('initialize', {
        processId: null,
        rootUri: null,
        workspaceFolders,
        capabilities,
        initializationOptions,
      })
    ).capabilities;
    await this.notify('initialized', {});
    return this;
  }

  request = (method, params) => this.connection.sendRequest(method, params);
  notify = (method, params) => this.connection.sendNotification(method, params);
  ask = (method, path, more = {}) =>
    this.request(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...more });
  text = (path) => this.#documents.get(uriOf(path)).getText();
  codes = (path) => this.pushed.get(uriOf(path))?.map(({ code }) => code);
  lenses = async (path) => (await this.ask('codeLens', path)).map(({ command }) => command.title);

  open(path, text, languageId = 'json') {
    const uri = uriOf(path);
    this.#documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    return this.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
  }

  change(path, contentChanges) {
    const document = this.#documents.get(uriOf(path));
    TextDocument.update(document, contentChanges, document.version + 1);
    return this.notify('textDocument/didChange', {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  rangeOf(path, text) {
    const document = this.#documents.get(uriOf(path));
    const start = document.getText().indexOf(text);
    if (start < 0) throw new Error(`${text} is not in ${path}`);
    return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
  }

  type = (path, from, to) => this.change(path, [{ range: this.rangeOf(path, from), text: to }]);

  /** Asks about the place just before the last character of `text`. */
  askAt(method, path, text, more = {}) {
    const { line, character } = this.rangeOf(path, text).end;
    return this.ask(method, path, { position: { line, character: character - 1 }, ...more });
  }

  async hover(path, text) {
    const { contents } = (await this.askAt('hover', path, text)) ?? {};
    return contents?.value ?? contents?.join();
  }

  async apply({ changes }) {
    for (const [uri, edits] of Object.entries(changes))
      await this.change(uri, [{ text: TextDocument.applyEdits(this.#documents.get(uri), edits) }]);
    return { applied: true };
  }

  close = (path) => this.notify('textDocument/didClose', { textDocument: { uri: uriOf(path) } });

  stop() {
    this.connection.dispose();
    return (
      this.child.exitCode === null &&
      this.child.signalCode === null &&
      this.child.kill() &&
      once(this.child, 'exit')
    );
  }
}
