import { checksOf } from '../../goal/goal';
import { baseOfDraft } from '../../goal/goal-state';
import { contentOf } from '../../goal/versions';
import { append, set } from '../../json/edits';
import { easingsBetween } from '../../proof/easing-history';
import { checkInWords } from '../../protocol/proof';
import { quote } from '../../protocol/text';
import { rule } from '../rule';

export default rule({
  code: 'check/eased',
  severity: 'warning',
  explanation:
    'The draft removes a check that is not met, loosens its threshold, or changes it in a way that cannot be shown to be stricter. That is allowed, and Reshape, the log, the review and later receipts will all say so.',
  fix: 'Put the check back as it was.',
  kinds: ['goal'],
  aboutRecords: true,
  assumesIntent: true,
  *check({ goal, topic, document }) {
    const base = goal && topic && baseOfDraft(topic.lineage, goal);
    const before = base ? contentOf(topic, base) : undefined;
    if (!goal || !topic || !before) return;
    for (const easing of easingsBetween(topic, before, goal)) {
      const { id, before: was } = easing;
      const check = checksOf(goal).find((each) => each.id === id);
      const original = { id, assertion: was.assertion, ...(was.verify && { verify: was.verify }) };
      yield {
        span: document.span(
          check
            ? [...check.path, check.verify === was.verify ? 'assertion' : 'verify']
            : ['completion_condition', 'checks'],
        ),
        message: `This eases ${quote(id)}, which is not met: ${checkInWords(was)} → ${checkInWords(easing.after)}`,
        fixes: [
          {
            title: `Put ${quote(id)} back`,
            edits: () =>
              check
                ? set(document, check.path, original)
                : append(document, ['completion_condition', 'checks'], [original]),
          },
        ],
      };
    }
  },
});
