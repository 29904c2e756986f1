import { Uri, window, workspace } from 'vscode';
import type { Command } from './command';
import { answered, askText } from './prompts';

async function askFolder(): Promise<string> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    const [picked] = await answered(
      window.showOpenDialog({ title: 'New Goal: its folder', canSelectFiles: false, canSelectFolders: true }),
    );
    return picked?.fsPath ?? '';
  }
  const root =
    folders.length === 1 && folders[0] ? folders[0] : await answered(window.showWorkspaceFolderPick());
  const folder = await askText(
    'New Goal (1/3)',
    `The topic's folder in ${root.name}, or "." for that folder itself`,
    { value: 'reports/my-topic', valueSelection: [8, 16] },
  );
  return Uri.joinPath(root.uri, folder.trim()).fsPath;
}

export const newGoal: Command = async ({ server }, given) => {
  const folder = given.folder ?? given.file ?? (await askFolder());
  const statement =
    given.statement ??
    (await askText('New Goal (2/3)', 'The one decision that this research makes possible'));
  const dimensions =
    given.dimensions ??
    (
      await askText('New Goal (3/3)', 'The angles to research, separated by commas', {
        placeHolder: 'cost, risk, demand',
      })
    )
      .toLowerCase()
      .split(',')
      .map((name) => name.trim().replace(/\s+/g, '-'))
      .filter(Boolean);
  const { result } = await server.run('init', { folder, statement, dimensions });
  await window.showTextDocument(Uri.file(result.path));
  return result;
};
