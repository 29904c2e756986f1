import { requireGoal } from '../../goal/require';
import { allowedCommands, commandFolder, commandsOf, saveAllowed } from '../../proof/consent';
import { Refusal } from '../../protocol/refusal';
import { count, shownCommand } from '../../protocol/text';
import { topicOperation, type Outcome } from '../operation';
import { aFlag, aList, optional } from '../parameters';

export const allow = topicOperation({
  summary: "remember consent to run the goal's commands, as they are written now, in this folder",
  command: { name: 'allow', example: 'my-topic' },
  scope: 'writes state',
  parameters: {
    revoke: aFlag('forget all consent for this topic', '--revoke'),
    commands: optional(aList('only these, as they were shown to the user')),
  },
  prepare(topic, { revoke, commands }): Outcome<{ allowed: string[]; directory: string; pending: string[] }> {
    if (!revoke && !topic.workspace.trusted) throw new Refusal('Commands run only in a trusted workspace.');
    const [wanted, before, directory] = [
      revoke ? [] : commandsOf(requireGoal(topic)),
      allowedCommands(topic),
      commandFolder(topic),
    ];
    const allowed = commands ?? wanted;
    const summary = revoke
      ? `No command of ${topic.name} is allowed now.`
      : `Allowed ${count(allowed.length, 'command')} of ${topic.name}, to run in ${directory}.`;
    return {
      // A dry run tells a front which commands to ask about.
      result: { allowed, directory, pending: wanted.filter((command) => !before.includes(command)) },
      summary,
      report: [summary, ...allowed.map((command) => `  ${shownCommand(command)}`)],
      afterCommit: () => saveAllowed(topic, revoke ? [] : [...new Set([...before, ...allowed])]),
    };
  },
});
