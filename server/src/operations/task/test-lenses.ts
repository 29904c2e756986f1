import { dirname } from 'node:path';
import { testLensesIn } from '../../features/test-lenses';
import type { TestLens } from '../../protocol/task-review';
import { activeTaskIn } from '../../research/nearby';
import { topicAt } from '../../research/topics';
import { FILE } from '../common-parameters';
import { fileOperation, type Outcome } from '../operation';
import { aText } from '../parameters';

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
