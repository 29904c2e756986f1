import { violations } from '../../../base/json/schema';
import { validators } from '../../../base/json/validators';
import { objectOf } from '../../../base/json/values';
import { versionIdOf } from '../../../goal/goal';
import { researchRule } from '../file';

export default researchRule({
  code: 'members/schema',
  severity: 'error',
  explanation:
    'The members file is unreadable, has the wrong shape, or records a version other than the one in its name. Its `excluded` list cannot be computed again, so Goalpost writes nothing in the topic until the file is fixed.',
  kinds: ['members'],
  onBrokenText: true,
  *check({ document, named }) {
    const [fault] = document.faults;
    if (fault?.kind === 'limit') return;
    if (fault) {
      yield {
        span: fault.span,
        message: `The exclusions of ${named} cannot be read, so Reshape and Update will refuse until this file is fixed.`,
      };
      return;
    }
    yield* violations(document, validators.members);
    const version = versionIdOf(objectOf(document.value).version);
    if (version && version !== named) {
      yield {
        span: document.span(['version']),
        message: `This says ${version}, but the file is named for ${named}.`,
      };
    }
  },
});
