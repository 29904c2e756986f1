import { basename } from 'node:path';
import { countedCheck, methodOf } from '../../checks/verify';
import { keepVersion } from '../../goal/kept-copies';
import { requireGoalIn } from '../../goal/require';
import { JsonDocument } from '../../json/document';
import { prettyJson, type JsonObject } from '../../json/values';
import { dimensionName, TOPIC_NAME } from '../../protocol/names';
import type { CheckText } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { configAbove } from '../../research/topic';
import { ruleContextOf } from '../../rules/context/context';
import { refuseErrors } from '../../rules/require-valid';
import { Layout, recordNamed } from '../../store/layout';
import { fileOperation, type Outcome } from '../operation';
import { aList, aText, optional } from '../parameters';

function commandCheck(command: string, at: number): CheckText & { id: string } {
  const verify = methodOf(command).kind === 'judged' ? `${command.trim()} exits 0` : command.trim();
  const words =
    command
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.slice(0, 3) ?? [];
  return { id: [...words, at + 1].join('_'), assertion: `${verify}.`, verify };
}

function starterGoal(
  name: string,
  statement: string | undefined,
  dimensions: string[],
  starters: (CheckText & { id: string })[],
): JsonObject {
  return {
    ...(TOPIC_NAME.test(name) ? { topic: name } : {}),
    goal_statement: statement?.trim() || 'State the one decision that this research makes possible.',
    dimensions,
    completion_condition: {
      summary: 'Every check below is met.',
      checks: starters,
    },
  };
}

/** The goal has no stamp, so it can be edited freely until something is recorded under it. */
export const init = fileOperation({
  summary: 'start a topic',
  command: { name: 'init', example: 'my-topic --statement "Decide whether to move" --dimension cost' },
  scope: 'writes files',
  parameters: {
    folder: aText("the topic's folder", '<dir>', { names: 'path' }),
    statement: optional(aText('the decision that the research enables', '--statement <text>')),
    dimensions: optional(aList('a dimension', '--dimension <name>')),
    commands: optional(
      aList('for a task that needs no findings: a command that must succeed', '--command <line>'),
    ),
  },
  prepare(
    workspace,
    { folder, statement, dimensions = [], commands = [] },
  ): Outcome<{ version: string; path: string }> {
    const paths = new Layout(folder);
    if (workspace.files.exists(paths.goal)) throw new Refusal(`${paths.goal} already exists.`);
    if (workspace.files.list(paths.goals).some(recordNamed))
      throw new Refusal(`${folder} has a goal's history but no goal.json. Run restore to bring it back.`);
    const [name, config] = [basename(folder), configAbove(workspace, folder)];
    const isTask = commands.length > 0 && dimensions.length === 0;
    const declared = [...(config?.dimensions?.keys() ?? [])];
    const chosen = [
      ...new Set(
        [dimensions.map(dimensionName), isTask ? ['work'] : declared].find(({ length }) => length > 0) ?? [
          'background',
        ],
      ),
    ];
    // The harness runs a check's line from its own folder, where the topic must be named.
    const counting = isTask
      ? []
      : chosen.map((dimension) =>
          countedCheck(dimension, config && TOPIC_NAME.test(name) ? name : undefined),
        );
    const goal = requireGoalIn(
      new JsonDocument(
        prettyJson(starterGoal(name, statement, chosen, [...counting, ...commands.map(commandCheck)])),
      ),
      'The goal',
    );
    refuseErrors(ruleContextOf(workspace, 'new:goal', goal.document, 'goal'), 'The goal would not be valid');
    return {
      result: { version: goal.id, path: paths.goal },
      summary: `New goal ${goal.id}: ${paths.goal}`,
      changes: [{ action: 'create', path: paths.goal, text: goal.document.source }],
      afterCommit() {
        // Whatever once stood in this folder is no earlier version of this goal.
        keepVersion(workspace, folder, goal, []);
        workspace.seenTopics.add(folder);
      },
    };
  },
});
