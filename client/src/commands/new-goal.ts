// New Goal, which starts a research topic.
import { Uri, window } from 'vscode';
import type { Command } from './command';
import { askFolder } from './folder-prompts';
import { askDimensions, askText } from './prompts';

export const newGoal: Command = async ({ server }, given) => {
  const { result } = await server.run('init', {
    folder: given.folder ?? given.file ?? (await askFolder('New Goal (1/3)', 'reports/my-topic')),
    statement:
      given.statement ??
      (await askText('New Goal (2/3)', 'The one decision that this research makes possible')),
    dimensions:
      given.dimensions ??
      (await askDimensions('New Goal (3/3)', 'The angles to research, separated by commas')),
  });
  await window.showTextDocument(Uri.file(result.path));
  return result;
};
