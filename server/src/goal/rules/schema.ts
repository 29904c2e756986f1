import { violations } from '../../base/json/schema';
import { goalRule } from '../file';

export default goalRule({
  code: 'goal/schema',
  severity: 'error',
  explanation:
    "The goal does not have the shape that the harness requires. Where `$schema` names a local file in a trusted workspace, that file decides; otherwise Goalpost's own schema does. If the local file is there but cannot be compiled, a warning says so.",
  fix: 'Correct a misspelt key, add a missing one, or remove an unknown one.',
  kinds: ['goal', 'snapshot'],
  *check({ document, schema }) {
    if (schema.fault) {
      yield {
        span: document.span(['$schema']),
        severity: 'warning',
        message: `This schema cannot be used, so Goalpost's own stands in: ${schema.fault}`,
      };
    }
    yield* violations(document, schema.validate);
  },
});
