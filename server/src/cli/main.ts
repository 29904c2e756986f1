// The command line's entry: builds the program from the operations, and turns a failure into an exit code.
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { causeOf, codeOf } from '../host/errors';
import { DEFINITIONS, type OperationName } from '../operations/all';
import { Refusal } from '../protocol/refusal';
import { messageOf } from '../protocol/text';
import { archiveCommand } from './archive';
import { addOperation, type CommandExtension } from './commands';
import { groupCommands } from './help-groups';
import { clockOf, subcommand, type CommonOptions } from './options';
import { printMessage } from './output';
import { showOverview } from './overview';
import { splitResearcher, updateCommand } from './update';

function addServers(program: Command): void {
  subcommand(program, 'run the language server on standard input and output', { name: 'lsp', example: '' })
    .option('--stdio', 'accepted because editors pass it')
    .option('--clientProcessId <pid>', 'exit when this process does')
    .action(async (options: CommonOptions) =>
      (await import('../lsp/server')).serve(clockOf(options), process.env.GOALPOST_KEPT_COPIES),
    );
  subcommand(program, 'run the MCP server for this folder on standard input and output', {
    name: 'mcp',
    example: '',
  }).action(async (options: CommonOptions) =>
    (await import('../mcp/server')).serveTools(clockOf(options), process.cwd()),
  );
  // The launcher runs it, so this is only its help.
  subcommand(program, "answer one of an agent's hook events from standard input; it always exits 0", {
    name: 'hook',
    example: '--agent codex < event.json',
  }).option('--agent <name>', "whose format; Claude Code's by default");
}

function errorInWords(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const { path } = error as NodeJS.ErrnoException;
  return path ? `${path}: ${causeOf(error)}.` : `unexpected failure: ${messageOf(error)}`;
}

function fail(error: unknown): void {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  process.exitCode = error instanceof Refusal && error.reason === 'usage' ? 2 : 1;
  printMessage(`goalpost: ${errorInWords(error)}`);
}

/** Never rejects: a failure is a message and an exit code. */
export async function runCommandLine(argv: readonly string[]): Promise<void> {
  const { ours, researcher } = splitResearcher(argv);
  const extensions: Partial<Record<OperationName, CommandExtension>> = {
    archive: archiveCommand,
    update: updateCommand(researcher),
  };
  const program = new Command('goalpost')
    .description(
      'Say what done means, let an agent work, and get proof. With no command, it says where this project stands.',
    )
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage and an example.')
    .addHelpText(
      'after',
      '\nExample:\n  goalpost start "Halves round up"\n\nExit codes: 0 done, 1 errors found or refused, 2 wrong usage.',
    );
  const plan = program
    .command('plan')
    .description('start, repair, draw and store plans')
    .addHelpText('after', '\nExample:\n  goalpost plan fix draft.plan.json');
  for (const [name, operation] of DEFINITIONS) {
    addOperation(
      operation.command?.name.startsWith('plan ') ? plan : program,
      name,
      operation,
      extensions[name],
    );
  }
  addServers(program);
  groupCommands(program);

  const isBare = ours.length === 2;
  await (isBare ? showOverview() : program.parseAsync(ours)).catch(fail);
}

export function commandLine(): void {
  // A reader such as `head` may close either pipe early, which is no failure.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!['EPIPE', 'EIO'].includes(codeOf(error))) throw error;
    });
  }
  void runCommandLine(process.argv);
}
