import { difference } from '../shared/span';
import { run } from '../operations/run';
import type { OperationName, Reply, ResultOf } from '../shared/operations';
import { EDIT_AND_SAVE, type EditAndSaveParams, type RunParams } from '../shared/protocol';
import { printable } from '../shared/text';
import { Refusal } from '../shared/refusal';
import type { Session } from './session';

async function writeOpenFile(
  session: Session,
  key: string,
  source: string,
  writeDisk: () => void,
): Promise<void> {
  const uri = session.uriOf(key);
  const { document } = session.workspace.files.open.get(key) ?? {};
  const version = session.documents.get(uri)?.version;
  const text = source.replace(/^\ufeff/, '');
  // No edit can add or remove a byte order mark, so that is left to the editor's reload.
  if (!document || version === undefined || document.bom !== (text !== source)) return writeDisk();
  const edit = difference(document.text, text);
  if (session.options.extension) {
    const saved = await session.connection.sendRequest<boolean>(EDIT_AND_SAVE, {
      uri,
      version,
      ...edit,
    } satisfies EditAndSaveParams);
    if (!saved)
      throw new Refusal(
        `${key} could not be changed and saved in the editor. Nothing is lost, and running this again will finish it.`,
      );
    return;
  }
  // The standard protocol cannot ask for a save, so the file is written and the buffer made to match.
  writeDisk();
  if (session.client.workspace?.applyEdit)
    await session.connection.workspace.applyEdit(session.workspaceEdit(key, document, [edit]));
}

export async function runForClient<Name extends OperationName>(
  session: Session,
  { operation, args, dryRun, basis }: RunParams<Name>,
): Promise<Reply<ResultOf<Name>>> {
  try {
    return await run(session.workspace, operation, args, {
      dryRun,
      basis,
      writeOpen: (key, text, writeDisk) => writeOpenFile(session, key, text, writeDisk),
    });
  } catch (error) {
    if (error instanceof Refusal) return { refused: printable(error.message), reason: error.reason };
    throw error;
  }
}
