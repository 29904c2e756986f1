import type { Outcome } from '../../core/operation';
import { aFlag, aList, optional } from '../../core/parameters';
import { Refusal } from '../../protocol/refusal';
import { count, shownCommand } from '../../protocol/text';
import { commandFolder } from '../checks/command-folder';
import { commandsOf } from '../checks/verify';
import type { GoalFolder } from '../goal-folder';
import { topicOperation } from '../operation';
import { allowedCommands, saveAllowed } from '../proof/consent';
import { requireGoal } from '../require';
import { contentOf } from '../versions';

interface Consent {
  allowed: string[];
  /** Where they run. */
  directory: string;
  /** The goal's commands that had no consent. A dry run tells an editor which to ask about. */
  pending: string[];
}

/** It works while goal.json is broken too. */
function revokeAll(topic: GoalFolder): Outcome<Consent> {
  const goal = topic.saved ?? contentOf(topic, topic.lineage.current ?? '');
  const directory = goal ? commandFolder(topic, goal) : topic.folder;
  return {
    result: { allowed: [], directory, pending: [] },
    summary: `No command of ${topic.name} is allowed now.`,
    afterCommit: () => saveAllowed(topic, goal, []),
  };
}

function allowCommands(topic: GoalFolder, only: string[] | undefined): Outcome<Consent> {
  if (!topic.workspace.trusted) throw new Refusal('Commands run only in a trusted workspace.');

  const goal = requireGoal(topic);
  const directory = commandFolder(topic, goal);
  const before = allowedCommands(topic, goal);
  const allowed = only ?? commandsOf(goal);
  const summary = `Allowed ${count(allowed.length, 'command')} of ${topic.name}, to run in ${directory}.`;
  return {
    result: { allowed, directory, pending: commandsOf(goal).filter((command) => !before.includes(command)) },
    summary,
    report: [summary, ...allowed.map((command) => `  ${shownCommand(command)}`)],
    afterCommit: () => saveAllowed(topic, goal, [...new Set([...before, ...allowed])]),
  };
}

export const allow = topicOperation({
  summary: "remember consent to run the goal's commands, as they are written now, in this folder",
  command: { name: 'allow', example: 'my-topic' },
  scope: 'writes state',
  parameters: {
    revoke: aFlag('forget all consent for this topic', '--revoke'),
    commands: optional(aList('only these, as they were shown to the user')),
  },
  prepare(topic, { revoke, commands }): Outcome<Consent> {
    return revoke ? revokeAll(topic) : allowCommands(topic, commands);
  },
});
