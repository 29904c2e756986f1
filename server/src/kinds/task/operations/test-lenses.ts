import { dirname } from 'node:path';
import { FILE, fileOperation, type Outcome } from '../../../core/operation';
import { aText } from '../../../core/parameters';
import { activeTaskIn } from '../../../goal/nearby';
import { topicAt } from '../../../goal/topics';
import type { TestLens } from '../../../protocol/task-review';
import { testLensesIn } from '../lenses';

export const testLenses = fileOperation({
  summary: 'what the active task says of the tests in a file',
  scope: 'reads files',
  parameters: { file: FILE, text: aText('the file as the editor has it') },
  async prepare(workspace, { file, text }): Promise<Outcome<{ lenses: TestLens[] }>> {
    const active = activeTaskIn(workspace, dirname(file));
    return {
      result: {
        lenses: active === undefined ? [] : await testLensesIn(topicAt(workspace, active), file, text),
      },
    };
  },
});
