import type { JsonDocument } from '../../../base/json/document';
import { hasCurlyQuotes } from '../../../base/shell/curly-quotes';
import { changeTo, type Problem } from '../../../core/rule';
import { looksCounted } from '../../../goal/checks/counted';
import type { FilterError } from '../../../goal/checks/filters';
import { respellExpectation, slipIn } from '../../../goal/checks/near-miss';
import { methodIn } from '../../../goal/checks/verify';
import { dimensionEntries } from '../../../goal/goal';
import { checksOf } from '../../../goal/kind';
import { dimensionsEverUsed } from '../../../goal/versions';
import type { Edit, Span } from '../../../protocol/span';
import { quote } from '../../../protocol/text';
import { countErrorsOf } from '../counting';
import { researchRule } from '../file';

/** The word within the string, or the whole string where it is written with escapes. */
function problemAt(document: JsonDocument, verifySpan: Span, { word, message, meant }: FilterError): Problem {
  const at = word === '' ? -1 : document.text.slice(verifySpan.start, verifySpan.end).lastIndexOf(word);
  if (at < 0) return { span: verifySpan, message };

  const span = { start: verifySpan.start + at, end: verifySpan.start + at + word.length };
  if (meant === undefined) return { span, message };
  const edits = (): Edit[] => [{ ...span, text: JSON.stringify(meant).slice(1, -1) }];
  return { span, message, fixes: [{ title: `Change to ${quote(meant)}`, edits }] };
}

export default researchRule({
  code: 'check/bad-count',
  severity: 'warning',
  explanation:
    'A counted check has a filter, dimension, verdict, citation type or topic that does not exist, or does not end in `prints` and a comparison. It stays unknown, rather than counting nothing.',
  fix: 'Change the word to the one that it resembles.',
  kinds: ['goal'],
  *check({ goal, topic, document, config }) {
    if (!goal) return;
    const blamed = new Set<string>();
    for (const { verify, path } of checksOf(goal)) {
      const method = methodIn(topic, verify);
      if (method.kind === 'counted' && hasCurlyQuotes(verify)) continue;

      const verifySpan = (): Span => document.span([...path, 'verify']);
      if (method.kind === 'judged' && looksCounted(verify)) {
        const message = 'To be counted, this must end in a comparison, such as "prints >= 3".';
        const meant = respellExpectation(verify);
        const slip = slipIn(verify, meant);
        yield slip
          ? problemAt(document, verifySpan(), slip)
          : { span: verifySpan(), message, fixes: changeTo(verifySpan(), meant) };
      }
      for (const error of method.kind === 'counted' ? countErrorsOf(topic, goal, method) : []) {
        if (error.isInDimensions) {
          // Where a config declares the dimensions, their own rule has said so.
          const entry = dimensionEntries(goal).find(({ dimension }) => dimension === error.word);
          if (entry && !config?.dimensions && !blamed.has(error.word)) {
            const span = document.span(entry.path);
            yield { span, message: error.message, fixes: changeTo(span, error.meant), typo: true };
          }
          blamed.add(error.word);
          continue;
        }

        // A dropped dimension has a rule of its own.
        const isDropped = topic && dimensionsEverUsed(topic).includes(error.word);
        if (!isDropped) yield problemAt(document, verifySpan(), error);
      }
    }
  },
});
