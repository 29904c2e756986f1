import { remove } from '../../../base/json/edits';
import { arrayOf, objectOf, stringOf } from '../../../base/json/values';
import { changeTo } from '../../../core/rule';
import { researchRule } from '../file';
import { isDangling } from '../links';
import type { Located } from '../topic';

function whyDangling(found: Located | undefined): string {
  if (!found) return 'No finding has this id.';
  return found.setAsideIn
    ? `This finding is in ${found.setAsideIn}/ now.`
    : 'This is an alias, and a link needs the id.';
}

export default researchRule({
  code: 'finding/dangling-link',
  severity: 'warning',
  explanation:
    "A relationship's target is not the `@id` of a finding in any topic's findings/, so the harness's relationship gate fails. An alias, archive/ and quarantine/ do not count.",
  fix: 'Change an alias to the id, or remove the relationship.',
  kinds: ['finding'],
  *check({ topic, place, document }) {
    for (const [at, entry] of arrayOf(objectOf(document.value).relationships).entries()) {
      const target = stringOf(objectOf(entry).target);
      if (!topic || place !== 'findings' || target === undefined || !isDangling(topic, target)) continue;
      const span = document.span(['relationships', at, 'target']);
      const found = topic.locate(target);
      yield {
        span,
        message: whyDangling(found),
        fixes: [
          ...changeTo(span, found && !found.setAsideIn ? found.finding.id : undefined),
          { title: 'Remove the relationship', edits: () => remove(document, ['relationships', at]) },
        ],
      };
    }
  },
});
