import { listKeptCopies, type KeptCopy } from '../../write/discarded';
import { fileOperation, type Outcome } from '../operation';

export const keptCopies = fileOperation({
  summary: 'list the copies that were kept of drafts and files before they were replaced, newest first',
  command: { name: 'kept', example: '' },
  editorCommand: 'showKeptCopies',
  scope: 'reads files',
  parameters: {},
  prepare(workspace): Outcome<{ copies: KeptCopy[] }> {
    const copies = listKeptCopies(workspace);
    const lines = copies.map(({ at, of, path }) => `${at}  ${of}  ${path}`);

    return { result: { copies }, report: lines.length > 0 ? lines : ['No copy has been kept.'] };
  },
});
