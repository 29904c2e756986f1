import { env, window, workspace } from 'vscode';
import type { UpdateResult } from '../../../server/src/shared/results';
import { count, inert } from '../../../server/src/shared/text';
import { configuredResearcher, claudeCode, runInTerminal } from '../researcher';
import { announce } from '../reports';
import { Refusal } from '../../../server/src/shared/refusal';
import type { Command, Services } from './command';
import { planUpdate } from './plans';
import { reporting } from './reporting';
import { topicOf } from './targets';

async function finish(services: Services, topic: string, deltaFile: string): Promise<unknown> {
  try {
    const done = await services.server.run('finishRun', { topic, deltaFile });
    await services.reports.show('Research delta', done);
    announce(done, 3);
    return done.result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = window.showErrorMessage(
      inert(`The run has ended, but its findings are not stamped yet. ${error.message}`),
      'Try Again',
    );
    void again.then((answer) => answer && reporting(() => finish(services, topic, deltaFile)));
    return { refused: error.message };
  }
}

async function research(services: Services, topic: string, command: string[]): Promise<unknown> {
  if (!workspace.isTrusted) throw new Refusal('A researcher runs only in a trusted workspace.');
  // The delta is computed again, since the offer may have waited a long time for its answer.
  const { result } = await services.server.run('update', { topic, beginRun: true });
  if (result.delta_file === undefined) return result;
  const failure = await runInTerminal(command, result.directory, result.delta_file);
  if (failure) void window.showWarningMessage(inert(failure));
  return finish(services, topic, result.delta_file);
}

function offersFor(
  services: Services,
  topic: string,
  { harness_command: line }: UpdateResult,
): Map<string, () => Promise<unknown>> {
  const offers = new Map<string, () => Promise<unknown>>();
  const [own, claude] = workspace.isTrusted
    ? [configuredResearcher(), line === null ? undefined : claudeCode(line)]
    : [];
  if (own) offers.set('Run Researcher', () => research(services, topic, own));
  if (claude) offers.set('Run in Claude Code', () => research(services, topic, claude));
  else if (line !== null) offers.set('Copy Harness Command', async () => env.clipboard.writeText(line));
  return offers.set('Write a Plan', () => planUpdate(services, { topic }));
}

export const update: Command = async (services, given) => {
  const topic = await topicOf(services.server, given);
  const done = await services.server.run('update', { topic });
  const { members, stale, gap_dimensions: gap } = done.result;
  await services.reports.show('Research delta', done);
  const reused = `${count(members.length - stale.length, 'finding')} reused`;
  if (stale.length + gap.length === 0) {
    void window.showInformationMessage(`Nothing to research or re-verify: ${reused}.`);
    return done.result;
  }
  if (given.run) {
    const command = configuredResearcher();
    if (!command)
      throw new Refusal('Set goalpost.update.command, in a trusted workspace, to the researcher to run.');
    return research(services, topic, command);
  }
  const offers = offersFor(services, topic, done.result);
  const offered = window.showInformationMessage(
    `${count(gap.length, 'dimension')} to research, ${count(stale.length, 'finding')} to re-verify, ${reused}.`,
    ...offers.keys(),
  );
  void offered.then((answer) => reporting(async () => offers.get(answer ?? '')?.()));
  return done.result;
};
