// Shows a refusal to the user.
import { window } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import { escapeForEditor } from '../../../server/src/protocol/text';
import { Cancelled } from './given';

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
