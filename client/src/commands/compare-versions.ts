// Compare Versions: a diff of two goals, beside what it does to the findings.
import { basename } from 'node:path';
import { commands, ViewColumn, type Uri } from 'vscode';
import { escapeForEditor } from '../../../server/src/protocol/text';
import type { Command } from './command';
import { pickOne } from './prompts';
import { isTask, topicOf, versionChoices } from './targets';

export const compareVersions: Command = async ({ server, reports, pages }, given) => {
  const topic = await topicOf(server, given);
  const name = basename(topic);
  const choices = await versionChoices(server, topic);
  const first = given.from ?? given.version ?? (await pickOne(`${name}: compare which version?`, choices));
  const others = choices.filter(({ value }) => value !== first);
  const second = given.draft
    ? undefined
    : (given.to ??
      (await pickOne(`${name}: compare ${first} with`, others, `${name} has only one version so far.`)));
  const age = (version: string): number => choices.findIndex(({ value }) => value === version);
  const isBackwards = given.to === undefined && second !== undefined && age(second) > age(first);
  const from = isBackwards ? second : first;
  const to = isBackwards ? first : second;
  const { result } = await server.run('diff', { topic, from, to, texts: true });
  const side = (version: string, text = ''): Uri =>
    reports.document(`${name}/goals/goal-${version}.json`, text);
  await commands.executeCommand(
    'vscode.diff',
    side(result.from, result.texts?.from),
    side(result.to, result.texts?.to),
    escapeForEditor(`${name}: ${result.from} → ${result.to}`),
    { viewColumn: ViewColumn.One },
  );
  if (!(await isTask(server, topic))) pages.show(topic, 'comparison', { compared: { from, to } }, true);
  return result;
};
