import { Option, type Command } from 'commander';
import { run } from '../operations/run';
import { VERDICTS, type NewFindingArguments } from '../shared/operations';
import { Refusal } from '../shared/refusal';
import { define, perform, present, say, topicPath, workspaceFor, type CommonOptions } from './command';

function withVerdict(command: Command): Command {
  return command
    .addOption(
      new Option('--verdict <verdict>', 'how the finding stood up').choices(VERDICTS).makeOptionMandatory(),
    )
    .requiredOption('--basis <text>', 'what the verdict rests on');
}

/** A person at a terminal sees the preview first. A script has `--dry-run` for that. */
async function archiveAfterAsking(given: string, options: CommonOptions): Promise<void> {
  const workspace = workspaceFor(options);
  const topic = topicPath(workspace, given);
  const preview = await run(workspace, 'archive', { topic }, { dryRun: true });
  if (preview.changes.length === 0) return present(preview, options);
  preview.report.forEach(say);
  const { createInterface } = await import('node:readline/promises');
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt
    .question('Move them to archive/? [y/N] ')
    .catch(() => '')
    .finally(() => prompt.close());
  if (!/^y/i.test(answer)) throw new Refusal('Nothing was archived.');
  present(await run(workspace, 'archive', { topic }, { basis: preview.basis }), options);
}

export function addFindingCommands(program: Command): void {
  const summaries = {
    exclude: 'leave findings out of the current version and those after it',
    include: 'lift exclusions from the current version',
  };
  for (const name of ['exclude', 'include'] as const) {
    define(program, {
      usage: `${name} <topic> <findings...>`,
      summary: summaries[name],
      example: `${name} my-topic finding-cost-tariffs.json`,
      writes: true,
    }).action(
      async (topic: string, findings: string[], options: CommonOptions) =>
        void (await perform(name, { topic, findings }, options)),
    );
  }
  const example =
    'add-finding my-topic --dimension cost --title "Rent is flat" --content "It has not risen in five years." --url https://example.org/rent --verdict survived --basis "Two ledgers agree"';
  withVerdict(
    define(program, {
      usage: 'add-finding <topic>',
      summary: 'write a finding by hand',
      example,
      writes: true,
    }),
  )
    .requiredOption('--dimension <name>', 'the dimension that it serves')
    .requiredOption('--title <text>', 'the claim, in a line')
    .requiredOption('--content <text>', 'the claim in full')
    .requiredOption('--url <url>', 'its source')
    .option('--citation-type <type>', 'the kind of source, which sets how long it stays fresh', 'website')
    .action(
      async (topic: string, options: CommonOptions & NewFindingArguments) =>
        void (await perform('addFinding', { ...options, topic }, options)),
    );
  withVerdict(
    define(program, {
      usage: 'verify <topic> <finding>',
      summary: 'record a verification, dated now',
      example: 'verify my-topic finding-cost-tariffs.json --verdict survived --basis "Still listed"',
      writes: true,
    }),
  ).action(
    async (topic: string, finding: string, options: CommonOptions & { verdict: string; basis: string }) => {
      await perform('verify', { topic, finding, verdict: options.verdict, basis: options.basis }, options);
    },
  );
  define(program, {
    usage: 'archive <topic>',
    summary: 'move findings that belong to no live version to archive/',
    example: 'archive my-topic --dry-run',
    writes: true,
  })
    .option('--restore <finding>', 'bring one back instead')
    .option('--yes', 'do not ask, even at a terminal')
    .action(async (topic: string, options: CommonOptions & { restore?: string; yes?: boolean }) => {
      if (options.restore !== undefined)
        await perform('unarchive', { topic, finding: options.restore }, options);
      else if (process.stdin.isTTY && process.stderr.isTTY && !options.yes && !options.dryRun)
        await archiveAfterAsking(topic, options);
      else await perform('archive', { topic }, options);
    });
}
