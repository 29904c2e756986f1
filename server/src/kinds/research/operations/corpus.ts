import type { Outcome } from '../../../core/operation';
import { section } from '../../../core/sections';
import { entriesOf } from '../../../goal/summary';
import type { CorpusPicture } from '../../../protocol/results';
import { pictureOf } from '../corpus-picture';
import { tableOf } from '../corpus-text';
import { researchOperation } from '../operation';

export const corpusPicture = researchOperation({
  summary: 'show dimensions against versions, and the coming expiry dates',
  command: { name: 'corpus', example: 'my-topic' },
  editorCommand: 'showCorpus',
  scope: 'reads topic',
  parameters: {},
  prepare(topic): Outcome<CorpusPicture> {
    const result = pictureOf(topic, entriesOf(topic));
    const coming = section(
      'Coming expiry dates',
      result.expiries,
      (day) => `${day.date}: ${day.findings} in ${day.dimensions.join(', ')}`,
    );
    return { result, report: [...tableOf(result), ...coming] };
  },
});
