import { arrayOf, objectOf, stringOf } from '../../../base/json/values';
import type { Outcome } from '../../../core/operation';
import { aNumber, optional } from '../../../core/parameters';
import { differences } from '../../../goal/difference';
import { requireCurrent } from '../../../goal/require';
import { entriesOf, topicSummary } from '../../../goal/summary';
import { contentOf } from '../../../goal/versions';
import type { FindingRow } from '../../../protocol/results';
import { ROWS_PER_PAGE, type StaleRow, type TopicPage } from '../../../protocol/topic-page';
import { pictureOf } from '../corpus-picture';
import { researchOperation } from '../operation';
import { rowsAt } from '../rows';
import type { Topic } from '../topic';

function withClaim({ workspace }: Topic, row: FindingRow): StaleRow {
  const { summary, content, citations } = objectOf(workspace.files.peek(row.path ?? '')?.value);
  return {
    ...row,
    claim: stringOf(content) ?? stringOf(summary) ?? '',
    sources: arrayOf(citations).flatMap((citation) => {
      const url = stringOf(objectOf(citation).url) ?? '';
      const title = stringOf(objectOf(citation).title) || url;
      return title ? [{ title, url }] : [];
    }),
  };
}

function changesOf(topic: Topic): TopicPage['changes'] {
  return topic.lineage.steps.map(({ version, supersedes }) => {
    const before = supersedes ? contentOf(topic, supersedes) : undefined;
    const after = contentOf(topic, version);
    return before && after ? differences(before, after) : null;
  });
}

export const page = researchOperation({
  summary: "gather what a topic's page shows",
  scope: 'reads topic',
  parameters: { page: optional(aNumber('which page of the stale findings to show, from 1')) },
  prepare(topic, args): Outcome<TopicPage> {
    const current = requireCurrent(topic);
    const stale = topic.derive('stale rows', () =>
      rowsAt(topic, current).filter(({ standing }) => standing === 'reverify'),
    );
    // Verdicts shorten the list, and may leave the page that was shown past its end.
    const lastPage = Math.max(1, Math.ceil(stale.length / ROWS_PER_PAGE));
    const shown = Math.min(Math.ceil(args.page ?? 1), lastPage);
    const start = (shown - 1) * ROWS_PER_PAGE;
    return {
      result: {
        ...topicSummary(topic),
        question: stringOf(contentOf(topic, current)?.content.goal_statement) ?? topic.name,
        stale_rows: stale.slice(start, start + ROWS_PER_PAGE).map((row) => withClaim(topic, row)),
        stale_paths: stale.map(({ path }) => path ?? ''),
        page: shown,
        picture: topic.derive('picture', () => pictureOf(topic, entriesOf(topic))),
        changes: topic.derive('changes', () => changesOf(topic)),
      },
    };
  },
});
