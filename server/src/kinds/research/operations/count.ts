import { hasCurlyQuotes } from '../../../base/shell/curly-quotes';
import type { Outcome } from '../../../core/operation';
import { aFlag, aList, optional } from '../../../core/parameters';
import { filterErrorsIn } from '../../../goal/checks/filters';
import { unreadableWarnings } from '../../../goal/reports/checks';
import { requireCurrent, requireGoal } from '../../../goal/require';
import { Refusal } from '../../../protocol/refusal';
import { membersWhere } from '../counting';
import { selectionOfText } from '../membership';
import { researchOperation } from '../operation';
import { requireCorpus } from '../require';

export const countMembers = researchOperation({
  summary: 'print how many members pass every filter; a repeated filter means any of its values',
  command: { name: 'count', example: 'my-topic --dimension cost --fresh' },
  scope: 'reads topic',
  parameters: {
    dimension: optional(aList('of this dimension', '--dimension <name>')),
    verdict: optional(aList('with this verdict', '--verdict <verdict>')),
    tag: optional(aList('with this tag', '--tag <tag>')),
    citationType: optional(aList('with a citation of this type', '--citation-type <type>')),
    matching: optional(
      aList('with this text, in any letter case, in title, summary or content', '--matching <text>'),
    ),
    fresh: aFlag('not stale', '--fresh'),
  },
  prepare(topic, filters): Outcome<{ count: number; findings: string[] }> {
    const goal = requireGoal(topic);
    const [filterError] = filterErrorsIn(filters, goal.dimensions);
    if (filterError) throw new Refusal(filterError.message);
    const curly = [filters.matching ?? [], filters.tag ?? []].flat().filter(hasCurlyQuotes);
    const ids = membersWhere(
      topic,
      requireCorpus(topic, [requireCurrent(topic)]),
      selectionOfText(topic, goal),
      filters,
    );
    return {
      result: { count: ids.length, findings: ids },
      report: [String(ids.length)],
      warnings: [
        ...curly.map(
          (word) => `The curly quotes in ${word} were searched for too. To group words, use straight ones.`,
        ),
        ...unreadableWarnings(topic),
      ],
    };
  },
});
