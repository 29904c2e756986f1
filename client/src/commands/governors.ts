// Commands about governors: choosing one, making one, and the plans that they hold.
import { basename, join } from 'node:path';
import { Position, Uri, window, workspace } from 'vscode';
import { planStatusInWords } from '../../../server/src/protocol/headlines';
import { Refusal } from '../../../server/src/protocol/refusal';
import type { PlanSummary } from '../../../server/src/protocol/results';
import { documentKeyOf, uriOf } from '../document-keys';
import { announce } from '../reports';
import type { Server } from '../server';
import type { Command } from './command';
import { askFolder } from './folder-prompts';
import { isAsking, type CommandArguments } from './given';
import { offerHarnLine } from './harn-line';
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

export async function listedPlanOf(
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
  const document = await workspace.openTextDocument(
    isSaved ? path : uriOf(documentKeyOf(path.with({ scheme: 'untitled' }))),
  );
  for (const uri of [document.uri, path]) {
    await server.governors.set({ file: documentKeyOf(uri), governor: folder });
  }
  const editor = await window.showTextDocument(document, { preview: false });
  if (document.isUntitled && document.getText() === '') {
    await editor.edit((edit) => edit.insert(new Position(0, 0), result.text));
  }
  return result;
};

export const nextStep: Command = async ({ server }, given) => {
  const { governors } = (await server.run('governors', {})).result;
  const steps = governors.flatMap(({ governor, name, project, next, plans, work }) => [
    { folder: governor, id: undefined, name, project, next, note: '' },
    ...plans
      .map((plan) => ({ ...plan, id: undefined, name: plan.id, project, note: plan.next_note }))
      .reverse(),
    ...work.map((item) => ({ ...item, folder: governor, name: item.title || item.id, project, note: '' })),
  ]);

  // A plan's step may be one of its items'.
  const distinct = [
    ...new Map(steps.toReversed().map((step) => [`${step.project} ${step.next}`, step])).values(),
  ];
  const open = distinct.filter(({ next }) => next !== null).reverse();
  const named = steps.find(({ folder, id }) => folder === (given.folder ?? given.file) && id === given.id);
  const { name, next, note, project } =
    named ??
    (open.length === 1 ? open[0] : undefined) ??
    (await pickOne(
      'The next step of which?',
      open.map((step) => ({
        label: step.name,
        description: step.next ?? '',
        detail: step.note,
        value: step,
      })),
      'No governor here waits for a command.',
    ));

  if (next === null) throw new Refusal(`There is no command to run. ${note}`);
  await offerHarnLine(`The next step of ${name}`, next, project);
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
    await offerHarnLine(
      'Next, create the governor. It then appears in the Plans view.',
      done.result.next,
      done.result.project,
    );
  }
  return done.result;
};
