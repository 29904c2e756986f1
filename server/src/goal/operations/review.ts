import { Workspace } from '../../base/store/workspace';
import { filesOfCode, listCommit } from '../../change/code-listing';
import type { ComparedCode } from '../../change/file-changes';
import { fileOperation, type Outcome } from '../../core/operation';
import { aFlag, aText, optional } from '../../core/parameters';
import { RUNNING } from '../common-parameters';
import { requireCode } from '../evidence/code-fingerprints';
import { kindOf } from '../kind';
import { reviewLines } from '../reports/review';
import { reviewChange, type GoalReview } from '../review/change-review';
import { topicsSince } from '../review/since';
import { historyViolationsIn } from '../review/violations';

export interface Review {
  since: string;
  topics: GoalReview[];
  /** What was done to records that may only be added to. */
  rewritten: string[];
  /** Whether `--strict` lets it through. */
  passes: boolean;
}

/** Left out where no goal rests on the code. */
async function comparedCode(
  workspace: Workspace,
  { pairs, top, commit }: Change,
): Promise<ComparedCode | undefined> {
  if (pairs.every(({ now }) => !now.saved || !kindOf(now, now.saved).review)) return undefined;
  const now = await requireCode(workspace, top);
  return { top, now, base: filesOfCode(await listCommit(workspace, top, commit)) };
}

type Change = Awaited<ReturnType<typeof topicsSince>>;

export const review = fileOperation({
  summary: 'show a reviewer what has happened to each goal since a git ref; it runs no command without --run',
  command: {
    name: 'review',
    example: '--since origin/main --strict --run --format markdown',
    formats: ['text', 'markdown'],
  },
  scope: 'reads files',
  parameters: {
    path: optional(
      aText('a folder; by default the working folder, and the tasks of its repository', '[path]', {
        names: 'path',
      }),
    ),
    since: aText('the git ref', '--since <ref>'),
    strict: aFlag(
      'exit 1 if history was rewritten, or a goal that the change touches is not met on this code, is disputed, or was eased by an agent',
      '--strict',
    ),
    run: aFlag('run every command of those goals, and trust no receipt or stored result', '--run'),
    timeout: RUNNING.timeout,
  },
  async prepare(workspace, { path, since, strict, run, timeout }, controls): Promise<Outcome<Review>> {
    const change = await topicsSince(workspace, path ?? workspace.cwd, since, path === undefined);
    const code = await comparedCode(workspace, change);
    const { reviews, warnings } = await reviewChange(
      change.pairs,
      code,
      run ? { timeout } : undefined,
      controls,
    );
    const rewritten = change.pairs.flatMap((pair) =>
      historyViolationsIn(pair, since).map(({ diagnostic }) => `${pair.now.name}: ${diagnostic.message}`),
    );

    const passes = rewritten.length === 0 && reviews.every(({ review }) => review.blockers.length === 0);
    const shown = { since, reviews, rewritten, strict: strict === true };
    return {
      result: { since, topics: reviews.map(({ review }) => review), rewritten, passes },
      report: reviewLines(shown, 'text'),
      warnings: [...change.unchecked, ...warnings],
      failed: strict && !passes,
      print: { markdown: () => `${reviewLines(shown, 'markdown').join('\n')}\n` },
    };
  },
});
