import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { messageOf } from '../shared/text';
import { causeOf, codeOf } from '../workspace/disk';
import { Refusal } from '../shared/refusal';
import { addCheckCommands } from './check-commands';
import { clockOf, define, say, type CommonOptions } from './command';
import { addFindingCommands } from './finding-commands';
import { addReadingCommands, addVersionCommands } from './goal-commands';
import { addPlanCommands } from './plan-commands';
import { addUpdateCommand } from './update-command';

const program = new Command('goalpost')
  .description('Checks, versions and updates research goals and work plans.')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help for usage and an example.')
  .addHelpText(
    'after',
    '\nExample:\n  goalpost check\n\nExit codes: 0 done, 1 errors found or refused, 2 wrong usage.',
  );

for (const add of [
  addCheckCommands,
  addReadingCommands,
  addVersionCommands,
  addUpdateCommand,
  addFindingCommands,
  addPlanCommands,
])
  add(program);

define(program, {
  usage: 'lsp',
  summary: 'run the language server on standard input and output',
  example: 'lsp',
})
  .option('--stdio', 'accepted because editors pass it')
  .option('--clientProcessId <pid>', 'exit when this process does')
  .action(async (options: CommonOptions) =>
    (await import('../lsp/server')).serve(clockOf(options), process.env.GOALPOST_KEPT_COPIES),
  );

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  process.exitCode = error instanceof CommanderError ? (error.exitCode === 0 ? 0 : 2) : 1;
  if (error instanceof CommanderError) return;
  const path = (error as NodeJS.ErrnoException).path;
  say(
    `goalpost: ${error instanceof Refusal ? error.message : path ? `${path}: ${causeOf(error)}.` : `unexpected failure: ${messageOf(error)}`}`,
  );
});
