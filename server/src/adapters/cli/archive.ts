// `goalpost archive` at a terminal, where it shows the preview and asks before it moves anything.
import { run } from '../../engine/run';
import { Refusal } from '../../protocol/refusal';
import { type CommandExtension, type Invocation, perform } from './commands';
import { printMessage, printResult } from './output';
import { ask } from './terminal';

/** A person at a terminal sees the preview first. A script has `--dry-run` for that. */
async function archiveAfterAsking({ workspace, args, options }: Invocation): Promise<void> {
  const preview = await run(workspace, 'archive', args, { dryRun: true });
  if (preview.changes.length === 0) return printResult(preview, options);
  [...preview.report, ...preview.warnings].forEach(printMessage);
  const answer = await ask('Move them to archive/? [y/N] ');
  if (!/^y/i.test(answer ?? '')) throw new Refusal('Nothing was archived.');
  await printResult(await run(workspace, 'archive', args, { previewToken: preview.previewToken }), options);
}

export const archiveCommand: CommandExtension = {
  act(invocation) {
    const { args, options } = invocation;
    if (options.restore !== undefined) {
      return perform('unarchive', { ...invocation, args: { ...args, finding: options.restore } });
    }
    const asks = process.stdin.isTTY && process.stderr.isTTY && !options.yes && !options.dryRun;
    return asks ? archiveAfterAsking(invocation) : perform('archive', invocation);
  },
};
