import { entriesOf } from '../../proof/summary';
import type { CorpusPicture } from '../../protocol/results';
import { tableOf } from '../../reports/corpus';
import { section } from '../../reports/text';
import { pictureOf } from '../../research/corpus-picture';
import { topicOperation, type Outcome } from '../operation';

export const corpusPicture = topicOperation({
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
