import { ignoreIoErrors } from '../../base/host/errors';
import { fileOperation, type Outcome } from '../../core/operation';
import { aNumber, optional } from '../../core/parameters';
import { TOPIC } from '../common-parameters';
import { requireTopic } from '../nearby';
import { noteProcess } from '../run-record';

export const noteRun = fileOperation({
  summary: "record the researcher's process, or with none that it has ended",
  scope: 'writes files',
  parameters: { topic: TOPIC, pid: optional(aNumber("the researcher's process")) },
  async prepare(workspace, { topic, pid = 0 }): Promise<Outcome<object>> {
    const folder = await requireTopic(workspace, topic);
    return { result: {}, afterCommit: () => ignoreIoErrors(() => noteProcess(workspace, folder, pid)) };
  },
});
