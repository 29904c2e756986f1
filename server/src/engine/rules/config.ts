// The rule for both config files.
import { violations } from '../../base/json/schema';
import { closest, didYouMean } from '../../base/json/suggest';
import { validators } from '../../base/json/validators';
import { objectOf } from '../../base/json/values';
import { changeTo, type Rule } from '../../core/rule';
import { quote } from '../../protocol/text';
import { anyRule } from '../contexts';

/** It takes the codes as a function because it is itself in the list that has them. */
export default function configInvalid(codes: () => string[]): Rule {
  return anyRule({
    code: 'config/invalid',
    severity: 'error',
    explanation:
      'harness.config.json has a bad value under `topics`, `dimensions` or `freshness`. Goalpost then counts nothing, rather than guess how long a finding stays fresh. The same code marks an unknown rule or severity in goalpost.config.json.',
    kinds: ['config', 'settings'],
    *check({ kind, document }) {
      yield* violations(document, kind === 'config' ? validators.harnessConfig : validators.settings);
      for (const code of kind === 'settings' ? Object.keys(objectOf(objectOf(document.value).rules)) : []) {
        if (codes().includes(code)) continue;
        const span = document.keySpan(['rules', code]);
        const meant = closest(code, codes());
        yield {
          span,
          message: `There is no rule called ${quote(code)}.${didYouMean(meant)}`,
          fixes: changeTo(span, meant),
        };
      }
    },
  });
}
