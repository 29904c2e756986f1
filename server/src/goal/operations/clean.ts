import { MIB } from '../../base/json/limits';
import { listCopies, removeCopy } from '../../change/copy/cache';
import { fileOperation, type Outcome } from '../../core/operation';
import { count } from '../../protocol/text';

export const clean = fileOperation({
  summary:
    'remove the cached copies of projects in which tests are run; the next decision makes its own again',
  command: { name: 'clean', example: '' },
  scope: 'reads files',
  parameters: {},
  async prepare(workspace): Promise<Outcome<{ removed: string[]; in_use: string[]; bytes: number }>> {
    const result = { removed: [] as string[], in_use: [] as string[], bytes: 0 };
    for (const copy of listCopies(workspace)) {
      const isRemoved = await removeCopy(workspace, copy);
      result[isRemoved ? 'removed' : 'in_use'].push(copy.top ?? copy.folder);
      if (isRemoved) result.bytes += copy.bytes;
    }
    const report = [
      `Removed ${count(result.removed.length, 'cached copy', 'cached copies')}, ${Math.ceil(result.bytes / MIB)} MiB.`,
      ...result.in_use.map((top) => `The copy of ${top} is in use, and stays.`),
    ];
    return { result, report };
  },
});
