// Runs an operation for a client, and brings its buffers into line with what was written.
import { asDocument } from '../../base/store/files';
import type { OperationName, ResultOf } from '../../engine/operations/all';
import { run } from '../../engine/run';
import type { Reply } from '../../protocol/operations';
import { PROGRESS, SHOW_SAVED, type RunParams, type ShowSavedParams } from '../../protocol/protocol';
import { Refusal } from '../../protocol/refusal';
import { difference } from '../../protocol/span';
import { escapeForTerminal } from '../../protocol/text';
import type { Session } from './session';

/** Makes a buffer show what has just been written under it. One typed in meanwhile is left as a second draft. */
async function showSaved(session: Session, key: string): Promise<void> {
  const { workspace, connection, documents } = session;
  const uri = session.uriOf(key);
  const buffer = workspace.files.open.get(key)?.document;
  const saved = workspace.files.readSaved(key, asDocument);
  const version = documents.get(uri)?.version;
  if (!buffer || !saved || version === undefined) return;
  session.twoDrafts.noteOwnWrite(key);
  if (session.options.extension) {
    await connection.sendRequest(SHOW_SAVED, { uri, version } satisfies ShowSavedParams);
  }
  // The standard protocol cannot ask for a reload, so the buffer is edited to match.
  else if (session.client.workspace?.applyEdit && buffer.text !== saved.text) {
    await connection.workspace.applyEdit(
      session.workspaceEdit(key, buffer, [difference(buffer.text, saved.text)]),
    );
  }
}

export async function runForClient<Name extends OperationName>(
  session: Session,
  { operation, args, dryRun, previewToken, progressId }: RunParams<Name>,
  signal?: AbortSignal,
): Promise<Reply<ResultOf<Name>>> {
  const onProgress = (label: string): void => {
    if (progressId !== undefined) void session.connection.sendNotification(PROGRESS, { progressId, label });
  };

  try {
    const {
      result,
      summary,
      report,
      screen,
      warnings,
      changes,
      previewToken: previewed,
    } = await run(session.workspace, operation, args, {
      dryRun,
      previewToken,
      signal,
      onProgress,
      // The disk is right by now, whatever the editor makes of it.
      showSaved: async (paths) =>
        void (await Promise.allSettled(paths.map((path) => showSaved(session, path)))),
    });
    return { result, summary, report, screen, warnings, changes, previewToken: previewed };
  } catch (error) {
    if (error instanceof Refusal) {
      return { refused: escapeForTerminal(error.message), reason: error.reason, path: error.path };
    }
    throw error;
  }
}
