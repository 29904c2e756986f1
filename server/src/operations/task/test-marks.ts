import { dirname } from 'node:path';
import { testMarksIn } from '../../features/test-marks';
import type { TestMark } from '../../protocol/task-review';
import { activeTaskIn } from '../../research/nearby';
import { topicAt } from '../../research/topics';
import { FILE } from '../common-parameters';
import { fileOperation, type Outcome } from '../operation';
import { aText } from '../parameters';

export const testMarks = fileOperation({
  summary: 'what the active task says of the tests in a file',
  scope: 'reads files',
  parameters: { file: FILE, text: aText('the file as the editor has it') },
  async prepare(workspace, { file, text }): Promise<Outcome<{ marks: TestMark[] }>> {
    const active = activeTaskIn(workspace, dirname(file));
    return {
      result: {
        marks: active === undefined ? [] : await testMarksIn(topicAt(workspace, active), file, text),
      },
    };
  },
});
