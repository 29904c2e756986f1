import { looksCounted } from '../../checks/verify';
import { checksOf } from '../../goal/goal';
import { dimensionsEverUsed } from '../../goal/versions';
import { countErrorsOf, methodIn } from '../../proof/verdict';
import { quote } from '../../protocol/text';
import { rule } from '../rule';

export default rule({
  code: 'check/bad-count',
  severity: 'warning',
  explanation:
    'A counted check has a filter, dimension, verdict, citation type or topic that does not exist, or does not end in `prints` and a comparison. It stays unknown, rather than counting nothing.',
  fix: 'Change the word to the one that it resembles.',
  kinds: ['goal'],
  *check({ goal, topic, document }) {
    for (const { verify, path } of goal ? checksOf(goal) : []) {
      if (!goal || !looksCounted(verify)) continue;
      const method = methodIn(topic, verify);
      if (method.kind === 'judged')
        yield {
          span: document.span([...path, 'verify']),
          message: 'To be counted, this must end in a comparison, such as "prints >= 3".',
        };
      for (const { word, message, meant } of method.kind === 'counted'
        ? countErrorsOf(topic, goal, method)
        : []) {
        // A dropped dimension has a rule of its own.
        if (topic && dimensionsEverUsed(topic).includes(word)) continue;
        const verifySpan = document.span([...path, 'verify']);
        const at = document.text.slice(verifySpan.start, verifySpan.end).lastIndexOf(word);
        const span =
          at < 0 || word === ''
            ? verifySpan
            : { start: verifySpan.start + at, end: verifySpan.start + at + word.length };
        yield {
          span,
          message,
          fixes:
            meant === undefined || span === verifySpan
              ? []
              : [
                  {
                    title: `Change to ${quote(meant)}`,
                    edits: () => [{ ...span, text: JSON.stringify(meant).slice(1, -1) }],
                  },
                ],
        };
      }
    }
  },
});
