import { append } from '../../../base/json/edits';
import { closest, didYouMean } from '../../../base/json/suggest';
import { arrayOf, objectOf } from '../../../base/json/values';
import { asDocument } from '../../../base/store/files';
import { changeTo } from '../../../core/rule';
import { dimensionEntries } from '../../../goal/goal';
import { dimensionsEverUsed } from '../../../goal/versions';
import { DIMENSION_NAME } from '../../../protocol/names';
import { listed, quote } from '../../../protocol/text';
import { researchRule } from '../file';

export default researchRule({
  code: 'goal/undeclared-dimension',
  severity: 'warning',
  explanation:
    'The dimension is not in `dimensions` of harness.config.json, so the harness has no description to brief its researcher with.',
  fix: 'Change it to the declared one that it resembles, or declare it in the config.',
  kinds: ['goal'],
  *check({ goal, config, document, workspace, topic }) {
    const declared = config?.dimensions;
    if (!goal || !declared) return;
    for (const { dimension, path } of dimensionEntries(goal)) {
      // A name that breaks the pattern is the schema's to report.
      if (declared.has(dimension) || !DIMENSION_NAME.test(dimension)) continue;
      const span = document.span(path);
      const meant = closest(dimension, declared.keys());
      const file = workspace.files.read(config.path, asDocument) ?? document;
      const entry =
        typeof arrayOf(objectOf(file.value).dimensions)[0] === 'string'
          ? dimension
          : { id: dimension, description: dimension };
      yield {
        span,
        typo: meant !== undefined && !(topic && dimensionsEverUsed(topic).includes(dimension)),
        message: `${quote(dimension)} is not declared in harness.config.json.${didYouMean(meant) || ` It has ${listed([...declared.keys()]) || 'none'}.`}`,
        fixes: [
          ...changeTo(span, meant),
          {
            title: `Declare ${quote(dimension)} in harness.config.json`,
            target: { key: config.path, document: file },
            edits: () => append(file, ['dimensions'], [entry]),
          },
        ],
      };
    }
  },
});
