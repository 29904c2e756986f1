import { basename } from 'node:path';
import { JsonDocument } from '../../../base/json/document';
import { prettyJson, type JsonObject } from '../../../base/json/values';
import { Layout, recordNamed } from '../../../base/store/layout';
import { workTreeOf } from '../../../base/store/repository';
import type { Workspace } from '../../../base/store/workspace';
import { refuseErrors } from '../../../core/diagnose';
import { fileOperation, type Outcome } from '../../../core/operation';
import { aList, aText, optional, type Arguments } from '../../../core/parameters';
import { commandFolder, folderToRecord } from '../../../goal/checks/command-folder';
import { commandCheck } from '../../../goal/checks/near-miss';
import { goalFileOf } from '../../../goal/file';
import { keepVersion } from '../../../goal/kept-copies';
import { commandFolderLines } from '../../../goal/reports/checks';
import { requireGoalIn } from '../../../goal/require';
import { dimensionName, TOPIC_NAME } from '../../../protocol/names';
import { Refusal } from '../../../protocol/refusal';
import { isHarnessTopic } from '../claims';
import type { HarnessConfig } from '../config';
import { countedCheck } from '../counting';
import { configAbove, Topic } from '../topic';

const PARAMETERS = {
  folder: aText("the topic's folder", '<dir>', { names: 'path' }),
  statement: optional(aText('the decision that the research enables', '--statement <text>')),
  dimensions: optional(aList('a dimension', '--dimension <name>')),
  commands: optional(
    aList('a command that must succeed; `start` proves more, where there are tests', '--command <line>'),
  ),
  runIn: optional(
    aText(
      "where the commands run; by default the working folder, or outside a repository the topic's",
      '--run-in <dir>',
      { names: 'path' },
    ),
  ),
};
type InitArguments = Arguments<typeof PARAMETERS>;

/** Where the person who made the goal would have typed its commands. */
function defaultCommandFolder(workspace: Workspace, folder: string): string {
  const top = workTreeOf(workspace, folder);
  if (top === undefined) return folder;
  return workTreeOf(workspace, workspace.cwd) === top ? workspace.cwd : top;
}

function researchDimensions(given: readonly string[], config: HarnessConfig | undefined): string[] {
  const names = given.length > 0 ? given.map(dimensionName) : [...(config?.dimensions?.keys() ?? [])];
  return names.length > 0 ? [...new Set(names)] : ['background'];
}

function starterGoal(workspace: Workspace, args: InitArguments, directory: string | undefined): JsonObject {
  const { folder, statement, dimensions: given = [], commands = [] } = args;
  const config = configAbove(workspace, folder);
  const topic = TOPIC_NAME.test(basename(folder)) ? basename(folder) : undefined;
  const isResearchGoal = commands.length === 0 || given.length > 0;
  const dimensions = isResearchGoal ? researchDimensions(given, config) : ['work'];
  // The harness runs a check's line from its own folder, where the topic must be named.
  const counted = isResearchGoal
    ? dimensions.map((dimension) => countedCheck(dimension, config && topic))
    : [];

  return {
    topic,
    ...(directory !== undefined && {
      kind: isResearchGoal ? 'research' : 'command',
      run_in: folderToRecord(workspace, folder, directory),
    }),
    goal_statement: statement?.trim() || 'State the one decision that this research makes possible.',
    dimensions,
    completion_condition: {
      summary: 'Every check below is met.',
      checks: [...counted, ...commands.map(commandCheck)],
    },
  };
}

/** Undefined where the goal is to record none: it has no commands, or the harness's schema has no key for it. */
function folderForCommands(
  workspace: Workspace,
  { folder, commands = [], runIn }: InitArguments,
): string | undefined {
  const isHarnesses = isHarnessTopic(folder, configAbove(workspace, folder));
  if (runIn === undefined) {
    return commands.length === 0 || isHarnesses ? undefined : defaultCommandFolder(workspace, folder);
  }

  if (isHarnesses) {
    throw new Refusal("A harness's commands run in its own folder, so leave out --run-in.", 'usage');
  }
  if (!workspace.host.statOf(runIn)?.isDirectory()) throw new Refusal(`${runIn} is not a folder.`);
  return runIn;
}

/** The goal declares no version, so it can be edited freely until it is committed, or something is recorded under it. */
export const init = fileOperation({
  summary: 'start a topic',
  command: { name: 'init', example: 'my-topic --statement "Decide whether to move" --dimension cost' },
  scope: 'writes files',
  parameters: PARAMETERS,
  prepare(workspace, args): Outcome<{ version: string; path: string; directory: string | null }> {
    const { folder } = args;
    const paths = new Layout(folder);
    if (workspace.files.exists(paths.goal)) throw new Refusal(`${paths.goal} already exists.`);
    if (workspace.files.list(paths.goals).some(recordNamed)) {
      throw new Refusal(`${folder} has a goal's history but no goal.json. Run restore to bring it back.`);
    }

    const document = new JsonDocument(
      prettyJson(starterGoal(workspace, args, folderForCommands(workspace, args))),
    );
    const goal = requireGoalIn(document, 'The goal');
    refuseErrors(goalFileOf(workspace, 'new:goal', document), 'The goal would not be valid');

    const topic = new Topic(workspace, folder);
    const summary = `New goal ${goal.id}: ${paths.goal}`;
    return {
      result: {
        version: goal.id,
        path: paths.goal,
        directory: args.commands?.length ? commandFolder(topic, goal) : null,
      },
      summary,
      report: [summary, ...commandFolderLines(topic, goal)],
      changes: [{ action: 'create', path: paths.goal, text: document.source }],
      afterCommit() {
        // Whatever once stood in this folder is no earlier version of this goal.
        keepVersion(workspace, folder, goal, []);
        workspace.seenTopics.add(folder);
      },
    };
  },
});
