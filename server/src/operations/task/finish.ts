import { finishOf, requireTask } from '../../goal/life';
import { requireContent, requireCurrent } from '../../goal/require';
import { planAbandon, prepareFinish } from '../../proof/finishing';
import type { Finish } from '../../protocol/tests';
import { requireMinted } from '../../rules/require-valid';
import { RUNNING } from '../common-parameters';
import { topicOperation, type Outcome } from '../operation';
import { aFlag } from '../parameters';

export const finish = topicOperation({
  summary: 'end a task; it refuses one that is not met on this code, unless that is abandoned',
  command: { name: 'finish', example: '' },
  scope: 'writes topic last',
  parameters: {
    abandon: aFlag('give it up, met or not', '--abandon'),
    ...RUNNING,
  },
  async prepare(
    topic,
    { abandon, ...request },
    controls,
  ): Promise<Outcome<{ version: string; finished: Finish }>> {
    const version = requireCurrent(topic);
    requireTask(topic, requireContent(topic, version));
    const earlier = finishOf(topic);
    if (earlier) {
      return {
        result: { version, finished: earlier.as },
        summary: `${topic.name} is already finished, as ${earlier.as}.`,
      };
    }

    const result = { version, finished: abandon ? ('abandoned' as const) : ('met' as const) };
    const planEnd = abandon
      ? planAbandon
      : await prepareFinish(topic, requireMinted(topic), request, controls);
    return {
      result,
      underLock: async (locked) => ({
        result,
        summary: `Finished ${topic.name}, as ${result.finished}. Its folder is history now, and may be deleted.`,
        changes: await planEnd(locked),
      }),
    };
  },
});
