import { arrayOf, objectOf } from '../../../base/json/values';
import { researchRule } from '../file';

export default researchRule({
  code: 'members/unknown-finding',
  severity: 'warning',
  explanation:
    'No file in findings/, archive/ or quarantine/ has this id or alias. The finding was deleted, is unreadable, or the id is misspelt.',
  kinds: ['members'],
  *check({ topic, document }) {
    if (!topic?.isLoaded || !topic.corpus) return;
    const { corpus } = topic;
    const reported = new Set<string>();
    for (const key of ['members', 'excluded', 'stale']) {
      for (const [position, id] of arrayOf(objectOf(document.value)[key]).entries()) {
        if (typeof id !== 'string' || corpus?.find(id) || reported.has(id) || topic.locate(id)) continue;
        reported.add(id);
        yield {
          span: document.span([key, position]),
          message: 'No readable finding has this id, in findings/, archive/ or quarantine/.',
        };
      }
    }
  },
});
