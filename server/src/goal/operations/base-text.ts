import { resolve } from 'node:path';
import { askGit, readObjects } from '../../base/store/repository';
import { fileOperation, type Outcome } from '../../core/operation';
import { aText } from '../../core/parameters';

export const baseText = fileOperation({
  summary: 'a file as the base of a review has it',
  scope: 'reads files',
  parameters: {
    folder: aText('a folder of the repository', undefined, { names: 'path' }),
    file: aText('the file, from the top of the repository'),
    commit: aText('the base'),
  },
  async prepare(workspace, { folder, file, commit }): Promise<Outcome<{ path: string; text: string }>> {
    const top = (await askGit(workspace, folder, ['rev-parse', '--show-cdup'])).trim();
    const [content] = await readObjects(workspace.host, folder, [`${commit}:${file}`]);
    return { result: { path: resolve(folder, top, file), text: content?.toString() ?? '' } };
  },
});
