import { aFlag } from '../../../core/parameters';
import { RUNNING } from '../../../goal/common-parameters';
import { noteEditorChange } from '../../../goal/editor-changes';
import { requireMinted } from '../../../goal/file';
import { finishOf } from '../../../goal/life';
import { type LockedOutcome, topicOperation } from '../../../goal/operation';
import { lacksPerson, WITHOUT_A_PERSON } from '../../../goal/person';
import { requireContent, requireCurrent } from '../../../goal/require';
import { Refusal } from '../../../protocol/refusal';
import type { Finish } from '../../../protocol/tests';
import {
  mayConfirmAbandoning,
  planAbandon,
  type PlanFinish,
  prepareFinish,
  prepareFinishOfCommitted,
} from '../finishing';
import { requireTask } from '../task';

export const finish = topicOperation({
  summary: 'end a task; it refuses one that is not met on this code, unless that is abandoned',
  command: { name: 'finish', example: '' },
  scope: 'writes topic last',
  parameters: {
    abandon: aFlag('give it up, met or not', '--abandon'),
    onlyIfCommitted: aFlag('refuse unless its met receipt was committed with its code, and run nothing'),
    ...RUNNING,
  },
  async prepare(
    topic,
    { abandon, onlyIfCommitted, ...request },
    controls,
  ): Promise<LockedOutcome<{ version: string; finished: Finish }>> {
    const version = requireCurrent(topic);
    requireTask(topic, requireContent(topic, version));
    const earlier = finishOf(topic);
    if (earlier && !(abandon && mayConfirmAbandoning(topic))) {
      return {
        result: { version, finished: earlier.as },
        summary: `${topic.name} is already finished, as ${earlier.as}.`,
      };
    }

    const result = { version, finished: abandon ? ('abandoned' as const) : ('met' as const) };
    const prepareMet = (): Promise<PlanFinish | undefined> =>
      onlyIfCommitted
        ? prepareFinishOfCommitted(topic)
        : prepareFinish(topic, requireMinted(topic), request, controls);
    const planEnd = abandon ? planAbandon : await prepareMet();
    if (!planEnd) throw new Refusal(`${topic.name} has no met receipt that was committed with its code.`);
    return {
      result,
      underLock: async (locked) => ({
        result,
        summary: `Finished ${topic.name}, as ${result.finished}. Its folder is history now, and may be deleted.`,
        changes: await planEnd(locked),
        warnings: abandon && lacksPerson(locked) ? [WITHOUT_A_PERSON] : [],
        afterCommit: () => noteEditorChange(locked, { finished: true }),
      }),
    };
  },
});
