import { window, workspace } from 'vscode';
import { keyOf } from '../server';
import type { Command } from './command';
import { pickOne, type Choice } from './prompts';
import { planOf } from './targets';

export const chooseGovernor: Command = async ({ server }, given) => {
  const file = await planOf(server, given);
  const pick = async (): Promise<string | null> => {
    const { governors } = (await server.run('governors', {})).result;
    const choices: Choice<string | null>[] = governors.map(({ governor, name, title }) => ({
      label: name,
      description: workspace.asRelativePath(governor),
      detail: title,
      value: governor,
    }));
    return pickOne('Check this draft against which governor?', [
      ...choices,
      { label: 'No governor', description: 'use the nearest replanning.json, if there is one', value: null },
    ]);
  };
  await server.useGovernor({
    file,
    governor: (given.governor === undefined ? await pick() : given.governor) ?? undefined,
  });
};

export const openRefusedPlan: Command = async ({ server }, given) => {
  const pick = async (): Promise<string> => {
    const { governors } = (await server.run('governors', {})).result;
    const choices = governors.flatMap(({ name, plans }) =>
      plans
        .filter(({ proposal }) => proposal === null)
        .map(({ id, folder, reason }) => ({ label: id, description: name, detail: reason, value: folder })),
    );
    return pickOne('Open which refused plan?', choices, 'No governor here has a refused plan.');
  };
  const folder = given.folder ?? given.file ?? (await pick());
  const { result } = await server.run('refusedPlan', { folder });
  // An untitled draft, because Goalpost never writes under .harnery.
  const document = await workspace.openTextDocument({ language: 'json', content: result.text });
  await server.useGovernor({ file: keyOf(document.uri), governor: folder });
  await window.showTextDocument(document);
  return result;
};
