import { remove } from '../../../base/json/edits';
import { violations } from '../../../base/json/schema';
import { validators } from '../../../base/json/validators';
import { arrayOf, objectOf, stringOf } from '../../../base/json/values';
import { repeats } from '../../../core/rule';
import { planRule } from '../../file';
import { tooLong } from './set';

export default planRule({
  code: 'mission/invalid',
  severity: 'error',
  explanation: '`harn governor create` would refuse this mission.json, whatever its flags.',
  kinds: ['mission'],
  *check({ document }) {
    yield* violations(document, validators.mission);
    yield* tooLong(document, ['objective'], 4000);
    const criteria = [...arrayOf(objectOf(document.value).acceptance).entries()];
    for (const [at] of criteria) yield* tooLong(document, ['acceptance', at], 500);
    for (const [[at]] of repeats(criteria, ([, text]) => stringOf(text)?.trim() ?? '')) {
      yield {
        span: document.span(['acceptance', at]),
        message: 'This criterion is already listed.',
        fixes: [{ title: 'Remove the repeat', edits: () => remove(document, ['acceptance', at]) }],
      };
    }
  },
});
