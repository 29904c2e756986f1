// Asks for a new folder inside the workspace.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { askText, requireAnswer } from './prompts';

function folderFault(root: Uri, typed: string, file: string): Promise<string | undefined> | string {
  const folder = resolve(root.fsPath, typed.trim());
  const inside = relative(root.fsPath, folder);
  if (typed.trim() === '') return 'This cannot be blank.';
  if (inside.split(sep)[0] === '..' || isAbsolute(inside)) return 'Choose a folder inside the workspace.';
  return Promise.resolve(workspace.fs.stat(Uri.file(join(folder, file)))).then(
    () => `There is already a ${file} there.`,
    () => undefined,
  );
}

export async function askFolder(title: string, value: string, file = 'goal.json'): Promise<string> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    const [picked] = await requireAnswer(
      window.showOpenDialog({ title, canSelectFiles: false, canSelectFolders: true }),
    );
    return picked?.fsPath ?? '';
  }
  const root =
    folders.length === 1 && folders[0] ? folders[0] : await requireAnswer(window.showWorkspaceFolderPick());
  const folder = await askText(title, `A folder inside “${root.name}”, or "." for that folder itself`, {
    value,
    valueSelection: [value.indexOf('/') + 1, value.length],
    validateInput: (typed) => folderFault(root.uri, typed, file),
  });
  return resolve(root.uri.fsPath, folder.trim());
}
