import { replace } from '../../base/json/edits';
import { CURLY_QUOTES, hasCurlyQuotes, straightenQuotes } from '../../base/shell/curly-quotes';
import { methodIn } from '../checks/verify';
import { goalRule } from '../file';
import { checksOf } from '../kind';

export default goalRule({
  code: 'check/curly-quotes',
  severity: 'warning',
  explanation:
    'A count or a command has a word that starts with a curly quote, as in `--matching “TODO”`. A shell takes it for a letter, so the search would find nothing and a ceiling would be met. The check stays unknown. To search for a curly quote, put it between straight ones.',
  fix: 'Use straight quotes.',
  kinds: ['goal'],
  *check({ goal, topic, document }) {
    for (const { verify, path } of goal ? checksOf(goal) : []) {
      const { kind } = methodIn(topic, verify);
      if ((kind !== 'counted' && kind !== 'command') || !hasCurlyQuotes(verify)) continue;

      const span = document.span([...path, 'verify']);
      yield {
        span,
        message: CURLY_QUOTES,
        fixes: [{ title: 'Use straight quotes', edits: () => replace(span, straightenQuotes(verify)) }],
      };
    }
  },
});
