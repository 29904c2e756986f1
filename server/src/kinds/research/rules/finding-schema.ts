import { violations } from '../../../base/json/schema';
import { researchRule } from '../file';
import { flawsOf } from '../finding';
import { findingSchema } from '../schema';

export default researchRule({
  code: 'finding/schema',
  severity: 'error',
  explanation:
    "The finding does not pass the harness's own `schemas/findings.schema.json`, which is used only in a trusted workspace. If that file cannot be compiled, a warning on the goal says so.",
  fix: 'Correct a misspelt key, add a missing one, or remove an unknown one.',
  kinds: ['finding', 'goal'],

  *check(context) {
    const { topic, document } = context;
    if (context.kind === 'goal') {
      // Compiling it would delay a goal's first diagnostics, so an editor hears of this on the findings.
      const fault = topic?.entries?.length && !context.editor ? findingSchema(topic)?.fault : undefined;
      if (fault) {
        yield {
          span: document.span([]),
          severity: 'warning',
          message: `Findings are not validated, because schemas/findings.schema.json cannot be used: ${fault}`,
        };
      }
      return;
    }
    const { validate, fault } = (topic && context.place === 'findings' && findingSchema(topic)) || {};
    if (fault && context.editor) {
      yield {
        span: document.span([]),
        severity: 'warning',
        message: `schemas/findings.schema.json cannot be used: ${fault}`,
      };
    }
    if (!validate || flawsOf(document.value).length > 0) return;
    // A date that Goalpost cannot read has a rule of its own, with a fix.
    yield* violations(
      document,
      validate,
      ({ instancePath }) =>
        !instancePath.endsWith('/attempted_at') || context.finding?.attempted !== undefined,
    );
  },
});
