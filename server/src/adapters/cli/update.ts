// `goalpost update -- COMMAND`: begins a research run, runs the researcher, and finishes the run.
import { resolve } from 'node:path';
import { ignoreIoErrors } from '../../base/host/errors';
import { runResearcher } from '../../base/host/researcher';
import { stringOf } from '../../base/json/values';
import { run } from '../../engine/run';
import { kindOf } from '../../goal/kind';
import { requireTopic } from '../../goal/nearby';
import { noteProcess } from '../../goal/run-record';
import { topicAt } from '../../goal/topics';
import { Refusal } from '../../protocol/refusal';
import { quoteForShell } from '../../protocol/shell-word';
import { type CommandExtension, type Invocation, perform } from './commands';
import { printMessage, printResult } from './output';

/** PowerShell drops a bare `--` before it reaches a program, so `--exec` means the same. */
export function splitResearcher(argv: readonly string[]): { ours: string[]; researcher: string[] } {
  const at = argv[2] === 'update' ? argv.findIndex((word) => word === '--' || word === '--exec') : -1;
  return at < 0
    ? { ours: [...argv], researcher: [] }
    : { ours: argv.slice(0, at), researcher: argv.slice(at + 1) };
}

/** The command's own proofs are in the task's log, so nothing is left to finish. */
async function handOnSteps({ workspace, args, options }: Invocation, agent: string[]): Promise<void> {
  const { topic } = args;
  const remaining = await run(workspace, 'remainingSteps', {
    topic,
    beginRun: agent.length > 0 && !options.dryRun,
  });
  const deltaFile = remaining.result.delta_file;
  if (deltaFile === undefined) return printResult(remaining, options);

  printMessage(remaining.summary);
  const output = options.format === 'json' ? 2 : 1;
  const { failure, interrupted } = await runResearcher(agent, {
    deltaFile,
    output,
    onStart: () => undefined,
  });
  if (failure !== undefined) printMessage(`goalpost: ${failure}`);
  await perform('status', { workspace, args: { topic }, options });
  if (failure !== undefined || interrupted) process.exitCode = 1;
}

async function research(invocation: Invocation, researcher: string[]): Promise<void> {
  const { workspace, args, options } = invocation;
  const { saved } = topicAt(workspace, await requireTopic(workspace, stringOf(args.topic)));
  if (saved && kindOf(undefined, saved).steps?.checkOf(saved)) return handOnSteps(invocation, researcher);

  const begun = await run(
    workspace,
    'update',
    { ...args, beginRun: researcher.length > 0 },
    { dryRun: options.dryRun },
  );
  const deltaFile = begun.result.delta_file;
  if (deltaFile === undefined) return printResult(begun, options);
  // Standard output holds one JSON value, the state after the run, so all else goes to standard error.
  const json = options.format === 'json';
  if (json) begun.report.forEach(printMessage);
  else await printResult(begun, options);
  const topic = resolve(deltaFile, '../..');
  const note = (pid: number): void => ignoreIoErrors(() => noteProcess(workspace, topic, pid));
  const { failure, interrupted } = await runResearcher(researcher, {
    deltaFile,
    output: json ? 2 : 1,
    onStart: note,
  });
  note(0);
  if (interrupted) printMessage('goalpost: the run was interrupted.');
  if (failure !== undefined) {
    printMessage(`goalpost: ${failure}`);
    process.exitCode = 1;
  }
  try {
    await perform('finishRun', {
      workspace,
      args: { topic, interrupted, failure, unlock: interrupted },
      options,
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      `${error.message} Then finish this run with: goalpost update ${quoteForShell(topic)} --finish ${quoteForShell(deltaFile)}`,
    );
  }
}

export function updateCommand(researcher: string[]): CommandExtension {
  return {
    extend: (command) =>
      command
        .usage('[options] [topic] [-- <command...>]')

        .allowExcessArguments()
        .hook('preAction', () => {
          if (command.args.length > 1) {
            command.error(
              'error: put -- (or --exec, in PowerShell) between the topic and the command to run',
            );
          }
        }),
    act: (invocation) =>
      invocation.options.finish === undefined
        ? research(invocation, researcher)
        : perform('finishRun', {
            ...invocation,
            args: { ...invocation.args, deltaFile: invocation.options.finish },
          }),
  };
}
