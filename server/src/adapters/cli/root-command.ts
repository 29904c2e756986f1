// The `goalpost` command before any subcommand is added, and how a failure becomes its exit code.
import { Command, CommanderError } from 'commander';
import { version } from '../../../../package.json';
import { causeOf, codeOf } from '../../base/host/errors';
import { Refusal } from '../../protocol/refusal';
import { messageOf } from '../../protocol/text';
import { printMessage } from './output';

export function createRootCommand(): Command {
  return new Command('goalpost')
    .description(
      'Checks goals and plans, names each version by its hash, and proves when it is done. With no command, it says where this project stands.',
    )
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage and an example.')
    .addHelpText(
      'after',
      '\nExample:\n  goalpost start "Halves round up"\n\nExit codes: 0 done, 1 errors found or refused, 2 wrong usage.',
    );
}

function errorInWords(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const { path } = error as NodeJS.ErrnoException;
  return path ? `${path}: ${causeOf(error)}.` : `unexpected failure: ${messageOf(error)}`;
}

export function reportFailure(error: unknown): void {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  process.exitCode = error instanceof Refusal && error.reason === 'usage' ? 2 : 1;
  printMessage(`goalpost: ${errorInWords(error)}`);
}

/** A reader such as `head` may close either pipe early, which is no failure. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!['EPIPE', 'EIO'].includes(codeOf(error))) throw error;
    });
  }
}
