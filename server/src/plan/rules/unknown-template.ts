import { closest, didYouMean } from '../../base/json/suggest';
import { changeTo } from '../../core/rule';
import { listed, quote } from '../../protocol/text';
import { planRule } from '../file';

export default planRule({
  code: 'plan/unknown-template',
  severity: 'error',
  explanation:
    "The item's template is not in the policy: replanning.json for a draft, or the copy that the governor froze when it was created.",
  fix: "Change it to one of the policy's templates, the likeliest first.",
  kinds: ['plan'],
  *check({ analysis: { plan, context }, document }) {
    const templates = context.policy?.templates;
    for (const { template, index } of plan.items) {
      // A name that breaks the pattern is the schema's to report.
      if (!templates || !template || templates.has(template) || !/^[A-Za-z0-9][\w.-]{0,63}$/.test(template)) {
        continue;
      }
      const span = document.span(['work', index, 'template']);
      const meant = closest(template, templates.keys());
      yield {
        span,
        message: `The policy has no template ${quote(template)}.${didYouMean(meant) || ` It has ${listed([...templates.keys()])}.`}`,
        fixes: [...new Set([meant, ...templates.keys()])].flatMap((known) => changeTo(span, known)),
      };
    }
  },
});
