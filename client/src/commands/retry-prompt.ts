// Offers another try after a refusal that will pass.
import { workspace } from 'vscode';
import { Refusal, type RefusalReason } from '../../../server/src/protocol/refusal';
import { isAsking, type CommandArguments } from './given';
import { confirm } from './prompts';

const RETRY_LABELS: Partial<Record<RefusalReason, string>> = {
  unsaved: 'Save It and Go On',
  changed: 'Try Again',
  locked: 'Try Again',
  'left-lock': 'Try Again',
};

/** A refusal that will pass keeps what the user typed, and offers to go on with it. A script gets the refusal. */
export async function withRetryPrompt<T>(
  given: CommandArguments,
  action: (again: boolean) => Promise<T>,
): Promise<T> {
  for (let again = false; ; again = true) {
    try {
      return await action(again);
    } catch (error) {
      const scripted =
        !isAsking(given) && (given.rationale ?? given.basis ?? given.findings ?? given.finding) !== undefined;
      const way = error instanceof Refusal && !scripted ? RETRY_LABELS[error.reason] : undefined;
      if (!(error instanceof Refusal) || way === undefined) throw error;
      await confirm(error.message, 'What you typed is kept.', way);
      if (error.reason === 'unsaved' && error.path !== undefined) {
        await (await workspace.openTextDocument(error.path)).save();
      }
    }
  }
}
