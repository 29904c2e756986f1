// The command line's entry: builds a subcommand from each operation, and runs the one that was asked for.
import type { Command } from 'commander';
import { DEFINITIONS, type OperationName } from '../../engine/operations/all';
import { Refusal } from '../../protocol/refusal';
import { serveTools } from '../mcp/server';
import { archiveCommand } from './archive';
import { addOperation, type CommandExtension } from './commands';
import { groupCommands } from './help-groups';
import { clockOf } from './options';
import type { CommonOptions } from './output';
import { showOverview } from './overview';
import { createRootCommand, ignoreClosedPipes, reportFailure } from './root-command';
import { addHookCommand, addLspCommand, addMcpCommand } from './servers';
import { startCommand } from './start';
import { splitResearcher, updateCommand } from './update';

function addOperations(root: Command, extensions: Partial<Record<OperationName, CommandExtension>>): void {
  const plan = root
    .command('plan')
    .description('start, repair, draw and store plans')
    .addHelpText('after', '\nExample:\n  goalpost plan fix draft.plan.json');
  for (const [name, operation] of DEFINITIONS) {
    const parent = operation.command?.name.startsWith('plan ') ? plan : root;
    addOperation(parent, name, operation, extensions[name]);
  }
}

/** It is one letter from `checks`, and sounds like `lint`. Those two exit differently on a goal that is not met. */
function refuseCheck(root: Command): void {
  const message =
    'There is no `check`. `goalpost lint` finds mistakes in files, and `goalpost checks` decides whether a goal is met.';
  root
    .command('check', { hidden: true })
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => Promise.reject(new Refusal(message, 'usage')));
}

/** Never rejects: a failure is a message and an exit code. */
export async function runCommandLine(argv: readonly string[]): Promise<void> {
  const { ours, researcher } = splitResearcher(argv);
  const root = createRootCommand();
  addOperations(root, { start: startCommand, archive: archiveCommand, update: updateCommand(researcher) });
  addLspCommand(root);
  addMcpCommand(root).action((options: CommonOptions) => serveTools(clockOf(options), process.cwd()));
  addHookCommand(root);
  groupCommands(root);
  refuseCheck(root);

  const isBare = ours.length === 2;
  await (isBare ? showOverview() : root.parseAsync(ours)).catch(reportFailure);
}

export function commandLine(): void {
  ignoreClosedPipes();
  void runCommandLine(process.argv);
}
