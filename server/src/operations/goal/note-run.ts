import { ignoreIoErrors } from '../../host/errors';
import { requireTopic } from '../../research/require';
import { noteProcess } from '../../research/run-record';
import { TOPIC } from '../common-parameters';
import { fileOperation, type Outcome } from '../operation';
import { aNumber, optional } from '../parameters';

export const noteRun = fileOperation({
  summary: "record the researcher's process, or with none that it has ended",
  scope: 'writes files',
  parameters: { topic: TOPIC, pid: optional(aNumber("the researcher's process")) },
  async prepare(workspace, { topic, pid = 0 }): Promise<Outcome<object>> {
    const folder = await requireTopic(workspace, topic);
    return { result: {}, afterCommit: () => ignoreIoErrors(() => noteProcess(workspace, folder, pid)) };
  },
});
