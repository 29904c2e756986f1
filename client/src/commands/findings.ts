// Adding a finding, and recording its verification or its origin.
import { basename } from 'node:path';
import { Uri, ViewColumn, window } from 'vscode';
import type { ArgumentsOf } from '../../../server/src/engine/operations/all';
import { sourceFault } from '../../../server/src/protocol/names';
import { CITATION_TYPES, VERDICTS } from '../../../server/src/protocol/operations';
import { count, escapeForEditor } from '../../../server/src/protocol/text';
import { announceResult } from '../reports';
import type { Server } from '../server';
import type { Command } from './command';
import type { CommandArguments } from './given';
import { askText, confirm, pickOne, pickWord } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { findingsInWords, findingsOf, topicOf, versionChoices } from './targets';

async function verdictOf(
  title: string,
  given: CommandArguments,
): Promise<Pick<ArgumentsOf<'addFinding'>, 'verdict' | 'basis'>> {
  const verdict = given.verdict ?? (await pickWord(`${title}: verdict`, VERDICTS));
  return {
    verdict,
    basis: given.basis ?? (await askText(`${title}: basis`, `What does the verdict “${verdict}” rest on?`)),
  };
}

async function pickDimension(server: Server, topic: string, title: string): Promise<string> {
  const choices = (await server.run('dimensions', { topic })).result.choices
    .filter(({ inGoal }) => inGoal)
    .sort((a, b) => a.findings - b.findings);
  return pickOne(
    title,
    choices.map(({ id, findings }) => ({
      label: id,
      description: findings === 0 ? 'gap' : `${findings} found`,
      value: id,
    })),
  );
}

function sourcesFault(urls: string[]): string | undefined {
  const fault = urls.map(sourceFault).find(Boolean);
  return fault && escapeForEditor(fault);
}

export const addFinding: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  // Whatever would be refused is refused before the user has typed six answers.
  await withRetryPrompt(given, () => server.run('snapshot', { topic }, { dryRun: true }));
  const step = `Add Finding to ${basename(topic)}`;
  const dimension = given.dimension ?? (await pickDimension(server, topic, `${step}: dimension`));
  const title = given.title ?? (await askText(`${step}: title`, 'The claim, in a line'));
  const content = given.content ?? (await askText(`${step}: content`, 'The claim in full', { value: title }));
  const url =
    given.url ??
    (await askText(`${step}: source`, 'The URL of its source', {
      validateInput: (text) => sourcesFault([text]),
    }));
  const citationType =
    given.citationType ??
    (await pickWord(`${step}: kind of source, which sets how long it stays fresh`, CITATION_TYPES));
  const args = { topic, dimension, title, content, url, citationType, ...(await verdictOf(step, given)) };
  const done = await withRetryPrompt(given, () => server.run('addFinding', args));
  await window.showTextDocument(Uri.file(done.result.path), { viewColumn: ViewColumn.One });
  return done.warnings.length > 0 ? announceResult(done) : done.result;
};

async function askEvidence(title: string): Promise<string[]> {
  const urls = (text: string): string[] => text.split(/\s+/).filter(Boolean);
  return urls(
    await askText(`${title}: sources against it`, 'URLs, separated by spaces; there may be none', {
      validateInput: (text) => sourcesFault(urls(text)),
    }),
  );
}

export const recordVerification: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const findings = await findingsOf(server, topic, given, 'record a verification of which finding?');
  const title = `Verify ${await findingsInWords(server, topic, findings)}`;
  const { verdict, basis } = await verdictOf(title, given);
  const evidence =
    given.evidence ??
    (given.basis === undefined && ['weakened', 'falsified'].includes(verdict)
      ? await askEvidence(title)
      : []);
  const args = { topic, findings, verdict, basis, evidence };
  const preview = await withRetryPrompt(given, () => server.run('verify', args, { dryRun: true }));
  const { breaks } = preview.result;
  if (breaks.length > 0 && (given.basis === undefined || given.ask)) {
    await confirm(
      `Moving to quarantine/ breaks ${count(breaks.length, 'link')}.`,
      preview.warnings.join('\n'),
      'Move Anyway',
    );
  }
  return announceResult(await withRetryPrompt(given, () => server.run('verify', args)));
};

export const stamp: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const findings = await findingsOf(server, topic, given, 'stamp which finding?');
  return announceResult(await server.run('stamp', { topic, findings, under: given.under }));
};

export const correctOrigin: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const findings = await findingsOf(server, topic, given, 'correct the origin of which finding?');
  const under =
    given.under ??
    (await pickOne('It was gathered under which version?', await versionChoices(server, topic)));
  return announceResult(await server.run('stamp', { topic, findings, under, correct: true }));
};
