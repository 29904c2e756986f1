import { planWrite } from '../../base/write/changes';
import { FILE, fileOperation, type Outcome } from '../../core/operation';
import { Refusal } from '../../protocol/refusal';

export const removeBom = fileOperation({
  summary: 'remove a byte order mark, which no text edit can reach',
  editorCommand: 'removeBom',
  scope: 'writes files',
  parameters: { file: FILE },
  prepare(workspace, { file }): Outcome<{ path: string }> {
    const document = workspace.readFromDisk(file);
    if (!document?.bom) throw new Refusal(`There is no byte order mark in ${file}.`);
    return {
      result: { path: file },
      summary: 'Removed the byte order mark.',
      changes: planWrite(file, document, document.text),
    };
  },
});
