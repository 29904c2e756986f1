// Sends diagnostics to the client, for open documents and for closed files.
import { setImmediate } from 'node:timers/promises';
import type { Diagnostic, Range } from 'vscode-languageserver/node';
import { millisecondsSinceStart } from '../../base/host/clock';
import { JsonDocument } from '../../base/json/document';
import { recognise } from '../../base/store/recognise';
import { diagnose, failure, inTextOrder, ruleByRule } from '../../core/diagnose';
import { diagnoseChecklist } from '../../engine/checklists';
import { closedFilesToCheck, documentOrAbsence } from '../../engine/closed-files';
import { ruleContextOf } from '../../engine/contexts';
import type { Span } from '../../protocol/span';
import { toProtocol } from './convert';
import type { Session } from './session';

const SLOW_MS = 15;

/** Diagnostics of open documents, pulled or pushed, and of the closed files worth a look, always pushed. */
export class Diagnostics {
  /** Our own client takes them pushed, so that open and closed files share one list. */
  readonly pulled: boolean;
  readonly #published = new Map<string, { uri: string; json: string }>();
  readonly #waiting = new Set<string>();
  #slow = false;

  constructor(private readonly session: Session) {
    this.pulled = session.client.textDocument?.diagnostic !== undefined && !session.options.extension;
  }

  #failed(error: unknown): Diagnostic[] {
    return [toProtocol(this.session, new JsonDocument(''), failure('the file', error))];
  }

  ofOpen(uri: string): Diagnostic[] {
    try {
      const view = this.session.viewOfLatest(uri);
      const buffer = this.session.documents.get(uri);
      if (!view || !buffer) return [];
      const { key, document, context } = view;
      const found = context ? diagnose(context) : diagnoseChecklist(this.session.workspace, key, document);
      if (found.length === 0) return [];
      // The buffer already knows its lines, unless it lags or a byte order mark shifts them.
      const lines = buffer.getText() === document.text ? buffer : document.lines;
      const range = ({ start, end }: Span): Range => ({
        start: lines.positionAt(start),
        end: lines.positionAt(end),
      });
      return found.map((diagnostic) => toProtocol(this.session, { range }, diagnostic));
    } catch (error) {
      return this.#failed(error);
    }
  }

  /** Gives way to requests between rules, because a record of many findings is slow to check. */
  async #ofClosed(key: string): Promise<Diagnostic[]> {
    try {
      const { workspace } = this.session;
      const document = documentOrAbsence(workspace, key);
      const kind = document && recognise(workspace, key, document);
      if (!document || !kind) return [];
      const found = [];
      for (const some of ruleByRule(ruleContextOf(workspace, key, document, kind))) {
        found.push(...some);
        await setImmediate();
      }
      return inTextOrder(found).map((diagnostic) => toProtocol(this.session, document, diagnostic));
    } catch (error) {
      return this.#failed(error);
    }
  }

  #publish(key: string, diagnostics: Diagnostic[], always = false): void {
    const json = JSON.stringify(diagnostics);
    const last = this.#published.get(key);
    if (!always && json === (last?.json ?? '[]')) return;
    const uri = diagnostics.length === 0 && last ? last.uri : this.session.uriOf(key);
    if (diagnostics.length === 0) this.#published.delete(key);
    else this.#published.set(key, { uri, json });
    void this.session.connection.sendDiagnostics({
      uri,
      diagnostics,
      version: this.session.documents.get(uri)?.version,
    });
  }

  #flush(): void {
    const started = millisecondsSinceStart();
    for (const key of this.#waiting) {
      const uri = this.session.uris.get(key);
      if (uri !== undefined) {
        this.#publish(key, this.ofOpen(uri), this.session.workspace.files.open.get(key)?.kind !== undefined);
      }
    }
    this.#waiting.clear();
    this.#slow = millisecondsSinceStart() - started > SLOW_MS;
  }

  /** At once. Only after a slow check does it let the keystrokes that queued meanwhile come in first. */
  edited(key: string): void {
    if (this.pulled) return this.#publish(key, []);
    const scheduled = this.#waiting.size > 0;
    this.#waiting.add(key);
    if (!this.#slow) this.#flush();
    else if (!scheduled) setTimeout(() => this.#flush(), 1);
  }

  closed(key: string): void {
    this.#publish(key, []);
  }

  refreshOpen(): void {
    const { connection, client, uris } = this.session;
    if (!this.pulled) {
      for (const [key, uri] of uris) this.#publish(key, this.ofOpen(uri));
    } else if (client.workspace?.diagnostics?.refreshSupport) {
      connection.languages.diagnostics.refresh().catch(() => undefined);
    }
  }

  async sweepClosed(): Promise<void> {
    const wanted = await closedFilesToCheck(this.session.workspace);
    const isClosed = (key: string): boolean => !this.session.uris.has(key);
    for (const key of new Set([...wanted, ...this.#published.keys()])) {
      const diagnostics = wanted.has(key) && isClosed(key) ? await this.#ofClosed(key) : [];
      // It may have been opened meanwhile.
      if (isClosed(key)) this.#publish(key, diagnostics);
    }
  }
}
