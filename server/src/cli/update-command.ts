import { resolve } from 'node:path';
import type { Command } from 'commander';
import { run } from '../operations/run';
import { Refusal } from '../shared/refusal';
import { runResearcher } from '../workspace/researcher';
import { define, perform, present, say, topicPath, workspaceFor, type CommonOptions } from './command';

interface UpdateOptions extends CommonOptions {
  plan?: string;
  finish?: string;
}

async function update(given: string, researcher: string[], options: UpdateOptions): Promise<void> {
  const workspace = workspaceFor(options);
  const topic = topicPath(workspace, given);
  const begun = await run(
    workspace,
    'update',
    { topic, plan: options.plan && resolve(options.plan), beginRun: researcher.length > 0 },
    { dryRun: options.dryRun },
  );
  const deltaFile = begun.result.delta_file;
  if (deltaFile === undefined) return present(begun, options);
  // Standard output holds one JSON value, the state after the run, so all else goes to standard error.
  const json = options.format === 'json';
  if (json) begun.report.forEach(say);
  else present(begun, options);
  const failure = await runResearcher(researcher, deltaFile, json ? 'stderr' : 'stdout');
  if (failure !== undefined) {
    say(`goalpost: ${failure}`);
    process.exitCode = 1;
  }
  try {
    await perform('finishRun', { topic, deltaFile }, options, workspace);
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(
          `${error.message} Then finish this run with: goalpost update ${JSON.stringify(given)} --finish ${JSON.stringify(deltaFile)}`,
        )
      : error;
  }
}

export function addUpdateCommand(program: Command): void {
  define(program, {
    usage: 'update <topic> [researcher...]',
    summary: 'record membership, print the delta, and run the command after -- on it',
    example: 'update my-topic -- ./research.sh',
    writes: true,
    plans: true,
  })
    .usage('[options] <topic> [-- <command...>]')
    .option('--plan <file>', 'also write the delta as a plan')
    .option('--finish <delta-file>', 'stamp and record after a run that could not be finished')
    .action(async (topic: string, researcher: string[], options: UpdateOptions, command: Command) => {
      if (researcher.length > 0 && process.argv.at(-researcher.length - 1) !== '--')
        command.error('error: put -- between the topic and the command to run');
      if (options.finish === undefined) await update(topic, researcher, options);
      else await perform('finishRun', { topic, deltaFile: resolve(options.finish) }, options);
    });
}
