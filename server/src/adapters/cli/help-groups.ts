// The groups of `goalpost --help`, by job, with the everyday commands first.
import type { Command } from 'commander';

const GROUPS: [heading: string, names: string[]][] = [
  ['Prove a change to software:', ['start', 'prove', 'review']],
  ['While a task is open:', ['status', 'checks', 'accept', 'dispute', 'finish']],
  ['Agents:', ['agents', 'mcp', 'hook']],
  [
    'Any goal:',
    ['topics', 'lint', 'audit', 'judge', 'allow', 'reshape', 'restore', 'kept', 'log', 'diff', 'merge'],
  ],
  [
    'Research:',
    [
      'init',
      'update',
      'add-finding',
      'verify',
      'count',
      'why',
      'corpus',
      'findings',
      'exclude',
      'include',
      'stamp',
      'archive',
      'unarchive',
    ],
  ],
  ['Plans:', ['plan']],
];
const OTHERS = 'Upkeep and tools:';

export function groupCommands(program: Command): void {
  const order = GROUPS.flatMap(([, names]) => names);
  const placeOf = (command: Command): number =>
    order.includes(command.name()) ? order.indexOf(command.name()) : order.length;
  for (const command of program.commands) {
    command.helpGroup(GROUPS.find(([, names]) => names.includes(command.name()))?.[0] ?? OTHERS);
  }
  (program.commands as Command[]).sort((a, b) => placeOf(a) - placeOf(b));
  program
    .commandsGroup(OTHERS)
    .helpCommand(true)
    .configureHelp({ subcommandTerm: (command) => command.name() });
}
