// Commands about governors: choosing one, making one, and the plans that they hold.
import { basename, join } from 'node:path';
import { env, Position, Uri, window, workspace } from 'vscode';
import { planStatusInWords } from '../../../server/src/protocol/headlines';
import { Refusal } from '../../../server/src/protocol/refusal';
import type { PlanSummary } from '../../../server/src/protocol/results';
import { escapeForTerminal } from '../../../server/src/protocol/text';
import { keyOf } from '../document-keys';
import { announce } from '../reports';
import type { Server } from '../server';
import type { Command } from './command';
import { askFolder } from './folder-prompts';
import { isAsking, type CommandArguments } from './given';
import { besidePolicy } from './plans';
import { askText, confirm, pickOne, type Choice } from './prompts';
import { planOf } from './targets';

export const chooseGovernor: Command = async ({ server }, given) => {
  const file = await planOf(server, given);
  const pick = async (): Promise<string | null> => {
    const { governors } = (await server.run('governors', {})).result;
    const choices = governors.flatMap(({ governor, name, title, plans }): Choice<string | null>[] => [
      {
        label: name,
        description: `as it stands now · ${workspace.asRelativePath(governor)}`,
        detail: title,
        value: governor,
      },
      ...plans
        .map((plan) => ({
          label: `${name} at ${plan.id}`,
          description: planStatusInWords(plan),
          value: plan.folder,
        }))
        .reverse(),
    ]);
    return pickOne(`Check ${basename(file)} against which governor?`, [
      ...choices,
      { label: 'No governor', description: 'use the nearest replanning.json, if there is one', value: null },
    ]);
  };
  await server.governors.set({
    file,
    governor: (given.governor === undefined ? await pick() : given.governor) ?? undefined,
  });
};

type Listed = PlanSummary & { project: string; governor: string };

export async function listedPlans(server: Server): Promise<Listed[]> {
  return (await server.run('governors', {})).result.governors.flatMap(({ name, project, plans }) =>
    plans.map((plan) => ({ ...plan, project, governor: name })),
  );
}

async function listedPlanOf(
  server: Server,
  given: CommandArguments,
  title: string,
  wanted: (plan: Listed) => boolean,
): Promise<Listed> {
  const plans = await listedPlans(server);
  const named = plans.find(({ folder }) => folder === (given.folder ?? given.file));
  const choices = plans
    .filter(wanted)
    .reverse()
    .map((plan) => ({
      label: plan.id,
      description: `${plan.governor} · ${planStatusInWords(plan)}`,
      detail: plan.cause ?? plan.reason,
      value: plan,
    }));
  return named ?? pickOne(title, choices, 'No governor here has such a plan.');
}

export const openRefusedPlan: Command = async ({ server }, given) => {
  const { id, folder, project, rounds } = await listedPlanOf(
    server,
    given,
    'Open which refused plan?',
    ({ cause }) => cause !== null,
  );
  const { result } = await server.run('refusedPlan', { folder }).catch(async (error: unknown) => {
    const round = rounds.lastIndexOf(true) + 1;
    if (!(error instanceof Refusal) || round === 0 || !isAsking(given)) throw error;
    await confirm(`The latest text of ${id} is lost.`, error.message, `Open Round ${round}`);
    return server.run('refusedPlan', { folder, round });
  });
  // An untitled draft with a path is saved there, beside the policy, and never under .harnery.
  const path =
    (await besidePolicy(server, `${id}.plan.json`, project)) ?? Uri.file(join(project, `${id}.plan.json`));
  const isSaved = await workspace.fs.stat(path).then(
    () => true,
    () => false,
  );
  const document = await workspace.openTextDocument(isSaved ? path : path.with({ scheme: 'untitled' }));
  for (const uri of [document.uri, path]) await server.governors.set({ file: keyOf(uri), governor: folder });
  const editor = await window.showTextDocument(document, { preview: false });
  if (document.isUntitled && document.getText() === '') {
    await editor.edit((edit) => edit.insert(new Position(0, 0), result.text));
  }
  return result;
};

/** Offers a command, to copy or to type into a terminal. It is never run. */
export async function offerCommand(title: string, command: string, cwd: string): Promise<void> {
  const how = await pickOne(title, [
    { label: 'Copy the command', detail: command, value: 'copy' },
    { label: 'Place it in a terminal', description: 'you press Enter', value: 'terminal' },
  ]);
  if (how === 'copy') return env.clipboard.writeText(command);
  const terminal = window.createTerminal({ name: 'harn', cwd });
  terminal.show();
  terminal.sendText(escapeForTerminal(command), false);
}

export const nextStep: Command = async ({ server }, given) => {
  const { governors } = (await server.run('governors', {})).result;
  const isOnlyChoice = given.folder === undefined && given.file === undefined && governors.length === 1;
  const unstarted = governors.find(
    ({ governor, next }) => next && (isOnlyChoice || governor === given.folder),
  );
  if (unstarted?.next) {
    return offerCommand(`The next step of ${unstarted.name}`, unstarted.next, unstarted.project);
  }
  const {
    id,
    next,
    next_note: note,
    project,
  } = await listedPlanOf(server, given, 'The next step of which plan?', (plan) => plan.next !== null);
  if (next === null) throw new Refusal(`There is no command to run. ${note}`);
  await offerCommand(`The next step of ${id}`, next, project);
};

export const newGovernor: Command = async ({ server }, given) => {
  const folder = given.folder ?? (await askFolder('New Governor (1/2)', '.', 'mission.json'));
  const objective =
    given.objective ??
    (await askText('New Governor (2/2)', 'What the mission achieves', {
      validateInput: (text) =>
        text.trim() === '' || text.length > 4000 ? 'Give 1 to 4,000 characters.' : undefined,
    }));
  const done = await server.run('newGovernor', { folder, objective });
  await window.showTextDocument(Uri.file(done.result.paths.at(-1) ?? folder));
  announce(done);
  if (given.objective === undefined) {
    await offerCommand(
      'Next, create the governor. It then appears in the Plans view.',
      done.result.next,
      folder,
    );
  }
  return done.result;
};
