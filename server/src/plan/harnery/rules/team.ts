import { violations } from '../../../base/json/schema';
import { validators } from '../../../base/json/validators';
import { objectOf } from '../../../base/json/values';
import { planRule } from '../../file';
import { tooLong } from './set';

export default planRule({
  code: 'team/invalid',
  severity: 'error',
  explanation: '`harn governor create` would refuse this team.json, whatever its flags.',
  kinds: ['team'],
  *check({ document }) {
    yield* violations(document, validators.team);
    for (const name of Object.keys(objectOf(document.value))) {
      yield* tooLong(document, [name, 'instructions'], 4000);
      yield* tooLong(document, [name, 'effort'], 200);
    }
  },
});
