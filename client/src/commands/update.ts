// Update Research: records the delta, and offers the ways to research it.
import { basename } from 'node:path';
import { env, window, workspace } from 'vscode';
import type { ArgumentsOf } from '../../../server/src/engine/operations/all';
import { Refusal } from '../../../server/src/protocol/refusal';
import type { UpdateResult } from '../../../server/src/protocol/results';
import { count, escapeForEditor } from '../../../server/src/protocol/text';
import { announceResult, reportRefusal } from '../reports';
import { claudeCode, configuredResearcher, requireProgram, runInTerminal } from '../researcher';
import type { Command, Services } from './command';
import { isAsking } from './given';
import { planUpdate } from './plans';
import { confirm } from './prompts';
import { isTask, topicOf } from './targets';
import { updateTask } from './update-task';

async function finish(
  services: Services,
  args: ArgumentsOf<'finishRun'> & { topic: string },
): Promise<unknown> {
  try {
    const done = await services.server.run('finishRun', { ...args, rows: true });
    const { closed, rows, failure } = done.result;
    const lines = [
      done.summary,
      ...closed.gap_dimensions.map((dimension) => `A finding now serves ${dimension}.`),
      ...closed.checks.map((check) => `${check} is now met.`),
      ...done.warnings,
    ];
    services.pages.show(args.topic, 'work', { run: { lines, rows, failed: failure !== null } }, true);
    if (failure === null) return announceResult(done);

    void window.showWarningMessage(escapeForEditor(done.summary));
    return done.result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const unlock = error.reason === 'left-lock';
    const again = window.showErrorMessage(
      escapeForEditor(`The run has ended, but its findings are not stamped yet. ${error.message}`),
      unlock ? 'Remove the Lock and Finish' : 'Try Again',
    );
    void again.then((answer) => answer && reportRefusal(() => finish(services, { ...args, unlock })));
    return { refused: error.message };
  }
}

async function research(
  services: Services,
  topic: string,
  [program = '', ...args]: string[],
  cwd: string,
  regate = false,
): Promise<unknown> {
  const { server } = services;
  if (!workspace.isTrusted) throw new Refusal('A researcher runs only in a trusted workspace.');
  const command = [requireProgram(program, cwd), ...args];
  // The delta is computed again, since the offer may have waited a long time for its answer.
  const { result } = await server.run('update', { topic, beginRun: true, regate });
  if (result.delta_file === undefined) return result;
  const onStart = (pid: number): void => void server.run('noteRun', { topic, pid });
  const { failure, interrupted } = await runInTerminal(command, {
    name: `Research ${basename(topic)}`,
    cwd,
    deltaFile: result.delta_file,
    onStart,
  });
  await server.run('noteRun', { topic });

  return finish(services, { topic, interrupted, failure, unlock: interrupted });
}

function offersFor(
  services: Services,
  topic: string,
  { harness_command: line, directory }: UpdateResult,
): Map<string, () => Promise<unknown>> {
  const offers = new Map<string, () => Promise<unknown>>();
  const own = workspace.isTrusted ? configuredResearcher() : undefined;
  const claude = workspace.isTrusted && line !== null ? claudeCode(line) : undefined;
  if (own) offers.set('Run Researcher', () => research(services, topic, own, directory));
  if (claude) {
    offers.set('Run in Claude Code', () => research(services, topic, claude, directory, true));
  } else if (line !== null) {
    offers.set('Copy Harness Command', async () => {
      const { stale } = (await services.server.run('update', { topic, regate: true })).result;
      await env.clipboard.writeText(line);
      const undated = ` So that the harness will re-verify ${count(stale.length, 'stale finding')}, each now has its date in the log instead.`;
      void window.showInformationMessage(
        escapeForEditor(`Copied: ${line}${stale.length > 0 ? `.${undated}` : ''}`),
      );
    });
  }
  return offers.set('Write a Plan', () => planUpdate(services, { topic }));
}

export const update: Command = async (services, given) => {
  const topic = await topicOf(services.server, given);
  if (await isTask(services.server, topic)) return updateTask(services, { ...given, topic });
  const done = await services.server.run('update', { topic }).catch(async (error: unknown) => {
    if (!(error instanceof Refusal) || error.reason !== 'left-lock' || !isAsking(given)) throw error;
    await confirm(`The last run left ${basename(topic)} locked.`, error.message, 'Remove the Lock');
    return services.server.run('update', { topic, unlock: true });
  });
  const { stale, gap_dimensions: gap } = done.result;
  services.pages.show(topic, 'work', {}, true);
  if (stale.length + gap.length + done.result.open_checks.length === 0) return announceResult(done);
  if (given.run) {
    const command = configuredResearcher();
    if (!command) {
      throw new Refusal('Set goalpost.update.command, in a trusted workspace, to the researcher to run.');
    }
    return research(services, topic, command, done.result.directory);
  }
  const offers = offersFor(services, topic, done.result);
  const offered = window.showInformationMessage(escapeForEditor(done.summary), ...offers.keys());
  void offered.then((answer) => reportRefusal(async () => offers.get(answer ?? '')?.()));
  return done.result;
};
