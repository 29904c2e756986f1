import { remove } from '../../../base/json/edits';
import type { Check } from '../../../goal/goal';
import { checksOf } from '../../../goal/kind';
import { dimensionsEverUsed } from '../../../goal/versions';
import { quote } from '../../../protocol/text';
import { misspellingOf } from '../counting';
import { researchRule } from '../file';

function words(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, ' ')
    .trim()} `;
}

/** Dimensions are often ordinary words, so a bare mention in the assertion is not enough. */
function dimensionOf(check: Check, dimensions: string[]): string | undefined {
  const id = words(check.id);
  const assertion = words(check.assertion);
  return dimensions.find((dimension) => {
    const name = words(dimension);
    return (
      id.includes(name) ||
      assertion.includes(`${name}dimension `) ||
      assertion.includes(` dimension${name}`) ||
      assertion.includes(`${name}finding`) ||
      check.verify.includes(`"${dimension}"`) ||
      words(check.verify).includes(` dimension${name}`)
    );
  });
}

export default researchRule({
  code: 'goal/orphaned-check',
  severity: 'warning',
  explanation:
    'The check is about a dimension that an earlier version had and this one dropped, so it can never be met. A check is about a dimension when its id names it, its assertion speaks of that dimension or its findings, or its `verify` quotes it.',
  fix: 'Remove the check.',
  kinds: ['goal'],
  assumesIntent: true,
  *check({ goal, topic, document }) {
    const dropped =
      goal && topic
        ? dimensionsEverUsed(topic).filter(
            (dimension) => !goal.dimensions.includes(dimension) && !misspellingOf(topic, goal, dimension),
          )
        : [];
    if (!goal || dropped.length === 0) return;
    for (const check of checksOf(goal)) {
      const dimension = dimensionOf(check, dropped);
      // "market-size" may have replaced "market".
      if (
        !dimension ||
        dimensionOf(
          check,
          goal.dimensions.filter((kept) => words(kept).includes(words(dimension))),
        )
      ) {
        continue;
      }
      yield {
        span: document.span([...check.path, 'id']),
        message: `The check ${quote(check.id)} is about ${quote(dimension)}, which this goal no longer has.`,
        fixes: [{ title: 'Remove the check', edits: () => remove(document, check.path) }],
      };
    }
  },
});
