import { dirname, isAbsolute } from 'node:path';
import { harnessConfigPath } from '../../base/store/settings';
import { changeTo } from '../../core/rule';
import { looksCounted } from '../checks/counted';
import { nearMissIn } from '../checks/near-miss';
import { placeholderIn } from '../checks/verify';
import { goalRule } from '../file';
import { checksOf } from '../kind';

export default goalRule({
  code: 'check/near-miss',
  severity: 'warning',
  explanation:
    'The `verify` is one slip from a command or a count, such as `npm test returns 0` or `npm test exits 0.`, so it is a judged check and nothing runs. Goalpost does not guess, since it may be meant for a judge; if it is, put it in the assertion. Under a harness, whose authors leave `<blanks>` in a line on purpose, a blank is only a hint.',
  fix: 'Change it to the command or the count that it resembles.',
  kinds: ['goal'],
  *check({ goal, topic, workspace, key, document }) {
    for (const { verify, path } of goal ? checksOf(goal) : []) {
      // A line that starts as a count has a rule of its own.
      if (looksCounted(verify)) continue;
      const nearMiss = topic
        ? topic.derive(`near miss ${verify}`, () => nearMissIn(verify))
        : nearMissIn(verify);
      if (!nearMiss) continue;

      const span = document.span([...path, 'verify']);
      const isInHarness = isAbsolute(key) && harnessConfigPath(workspace, dirname(key)) !== undefined;
      const severity = isInHarness && placeholderIn(verify) ? 'info' : undefined;
      yield { span, severity, message: nearMiss.message, fixes: changeTo(span, nearMiss.meant) };
    }
  },
});
