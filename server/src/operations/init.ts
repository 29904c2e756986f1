import { basename } from 'node:path';
import { TOPIC_NAME } from '../goal/goal';
import { JsonDocument } from '../json/document';
import { prettyJson } from '../json/values';
import type { NewGoalArguments } from '../shared/operations';
import { namesIn, statOf } from '../workspace/disk';
import { Layout, recordNamed } from '../workspace/layout';
import { Refusal } from '../shared/refusal';
import { subjectOf } from '../workspace/subject';
import { configAbove } from '../workspace/topic';
import type { Workspace } from '../workspace/workspace';
import type { Outcome } from './operation';
import { refuseErrors, requireGoalIn } from './require';

/** The goal has no stamp, so it can be edited freely until something is recorded under it. */
export function init(
  workspace: Workspace,
  { folder, statement, dimensions = [] }: NewGoalArguments,
): Outcome<'init'> {
  const paths = new Layout(folder);
  if (statOf(paths.goal)) throw new Refusal(`${paths.goal} already exists.`);
  if (namesIn(paths.goals).some(recordNamed))
    throw new Refusal(`${folder} has a goal's history but no goal.json. Run restore to bring it back.`);
  const declared = [...(configAbove(workspace, folder)?.dimensions?.keys() ?? [])];
  const text = prettyJson({
    ...(TOPIC_NAME.test(basename(folder)) ? { topic: basename(folder) } : {}),
    goal_statement: statement?.trim() || 'State the one decision that this research makes possible.',
    dimensions: [...new Set([dimensions, declared].find(({ length }) => length > 0) ?? ['background'])],
    completion_condition: {
      summary: 'Every dimension rests on verified findings.',
      checks: [
        { id: 'all_covered', assertion: 'Each dimension has at least one finding that is not falsified.' },
      ],
    },
  });
  const { id, document } = requireGoalIn(new JsonDocument(text), 'The goal');
  refuseErrors(subjectOf(workspace, 'new:goal', document, 'goal'), 'The goal would not be valid');
  return {
    result: { version: id, path: paths.goal },
    report: [`New goal ${id}: ${paths.goal}`],
    changes: [{ action: 'create', path: paths.goal, text }],
    afterCommit: () => workspace.seenTopics.add(folder),
  };
}
