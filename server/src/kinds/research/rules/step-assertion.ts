import { checksOf } from '../../../goal/kind';
import { quote } from '../../../protocol/text';
import { researchRule } from '../file';

const STEP =
  /^\s*(search|find|look|read|review|gather|collect|browse|survey|explore|investigate|research|compile|query|fetch|scan|interview|ask)(?![\p{L}\p{N}_-])/iu;

export default researchRule({
  code: 'goal/step-assertion',
  severity: 'warning',
  explanation:
    'The assertion starts with a verb such as "search" or "review", which the harness\'s lint flags. A step is finished by doing it; only a fact can turn out false.',
  kinds: ['goal'],
  *check({ goal, schema, document }) {
    for (const { assertion, path } of goal && schema.name === 'goal' ? checksOf(goal) : []) {
      const verb = STEP.exec(assertion)?.[1];
      if (verb) {
        yield {
          span: document.span([...path, 'assertion']),
          message: `${quote(verb)} starts a step. State the fact that will hold when the research is done.`,
        };
      }
    }
  },
});
