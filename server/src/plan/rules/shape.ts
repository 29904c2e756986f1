// A plan's schema errors, shared out between the rule for limits and the rule for the rest.
import type { ErrorObject } from 'ajv';
import { violations, type Violation } from '../../base/json/schema';
import { validators } from '../../base/json/validators';
import type { Plan } from '../plan';

/** What depends on `decision`, and the number of items, have rules that word them better. */
function hasOwnRule({ schemaPath }: ErrorObject): boolean {
  return /^#\/(?:then|else)\/|^#\/properties\/work\/maxItems/.test(schemaPath);
}

export function shapeViolations({ document, stored }: Plan, sort: 'limits' | 'others'): Iterable<Violation> {
  const wanted = (error: ErrorObject): boolean =>
    !hasOwnRule(error) && error.keyword.startsWith('max') === (sort === 'limits');
  return violations(document, stored ? validators.proposal : validators.plan, wanted);
}
