import { isDeepStrictEqual } from 'node:util';
import { loadTopicWithEvidence } from '../../proof/currency';
import { reviewOf, type TopicReview } from '../../proof/review';
import { reviewLines } from '../../reports/review';
import { topicsSince } from '../../research/since';
import type { Topic } from '../../research/topic';
import { fileOperation, type Outcome } from '../operation';
import { aText, optional } from '../parameters';

export const review = fileOperation({
  summary: 'show a reviewer what has happened to each goal since a git ref; it runs no command',
  command: {
    name: 'review',
    example: '--since origin/main --format markdown',
    formats: ['text', 'markdown'],
  },
  scope: 'reads files',
  parameters: {
    path: optional(aText('a folder; by default the working folder', '[path]', { names: 'path' })),
    since: aText('the git ref', '--since <ref>'),
  },
  async prepare(
    workspace,
    { path = workspace.cwd, since },
  ): Promise<Outcome<{ since: string; topics: TopicReview[] }>> {
    const { pairs, unchecked } = await topicsSince(workspace, path, since);
    const isNews = ({ before, after, versions, findings: changed, judged, receipts }: TopicReview): boolean =>
      !isDeepStrictEqual(before, after) ||
      [versions, judged, receipts, ...Object.values(changed)].some(({ length }) => length > 0);
    const withEvidence = (topic: Topic): Promise<Topic> =>
      loadTopicWithEvidence(topic.workspace, topic.folder);
    const reviews: TopicReview[] = [];
    for (const { then, now } of pairs) {
      const topicReview = reviewOf({
        then: then && (await withEvidence(then)),
        now: await withEvidence(now),
      });
      if (isNews(topicReview)) reviews.push(topicReview);
    }
    return {
      result: { since, topics: reviews },
      report: reviewLines(reviews, since, 'text'),
      warnings: unchecked,
      print: { markdown: () => `${reviewLines(reviews, since, 'markdown').join('\n')}\n` },
    };
  },
});
