// Commands that decide checks, prove a goal and show a receipt.
import { basename } from 'node:path';
import { stepsIn } from '../../../server/src/protocol/proof';
import { isMember } from '../../../server/src/protocol/results';
import { awaitsConfirming } from '../../../server/src/protocol/steps';
import { announceResult } from '../reports';
import type { Command } from './command';
import { consentFor } from './consent';
import { askText, pickMany, pickOne } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { runWithProgress } from './running';
import { rowChoice, summaryOf, topicOf, versionChoices } from './targets';

export const runChecks: Command = async ({ server, checkTests }, given) =>
  checkTests.run(await topicOf(server, given), given.only);

export const prove: Command = async (services, given) => {
  const { server } = services;
  const topic = await topicOf(server, given);
  // Whatever would be refused is refused before any command has run.
  const { step } = given;
  await server.run('prove', { topic, step }, { dryRun: true });
  const consent = await consentFor(server, topic);
  const done = await runWithProgress(server, `Proving ${basename(topic)}`, 'prove', { topic, consent, step });
  // A task's page has more to say than its receipt, unless a receipt is what the person is reading.
  const { receipt, tests } = done.result;
  if (step !== undefined && receipt === '') return announceResult(done);
  const isShown = services.receipts.turnTo(receipt);
  if (!tests) services.receipts.show(receipt);
  else if (!isShown) services.tasks.show(topic);
  return announceResult(done);
};

export const showReceipt: Command = async ({ server, receipts }, given) => {
  const topic = await topicOf(server, given);
  const pick = async (): Promise<string | undefined> => {
    const choices = await versionChoices(server, topic, ({ proof }) => proof !== null);
    return choices.length > 1
      ? pickOne(`${basename(topic)}: the receipt of which version?`, choices)
      : choices[0]?.value;
  };
  const { receipt } = given;
  const done = await server.run('audit', {
    topic,
    receipt,
    version: receipt === undefined ? (given.version ?? (await pick())) : undefined,
  });
  receipts.show(done.result.receipt);
  return done.result;
};

export const judge: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const currentVersion = async (): Promise<string> =>
    (await server.run('snapshot', { topic }, { dryRun: true })).result.version;
  const shown = await currentVersion();
  const { checks, name, kind } = await summaryOf(server, topic);
  const choices = checks
    .filter((each) => each.kind === 'judged')
    .map(({ id, note, assertion }) => ({ label: id, description: note, detail: assertion, value: id }));
  const claims = (stepsIn({ checks }) ?? [])
    .filter(awaitsConfirming)
    .map(({ key, title }) => ({ label: key, description: 'a claimed step', detail: title, value: key }));
  const check =
    given.check ??
    (await pickOne(
      `${name}: judge which check?`,
      [...claims, ...choices],
      'Counts and commands decide every check of this goal.',
    ));
  const isStep = !choices.some(({ value }) => value === check);
  const title = `${isStep && given.met ? 'Confirm' : 'Judge'} ${check} of ${name}`;
  const detail = choices.find(({ value }) => value === check)?.detail;
  const met =
    given.met ??
    (given.unmet
      ? false
      : await pickOne(`${title}: is it met?`, [
          { label: 'Met', detail, value: true },
          { label: 'Unmet', value: false },
        ]));
  const basis = given.basis ?? (await askText(`${title}: basis`, 'What does the judgement rest on?'));
  const pickFindings = async (): Promise<string[]> => {
    const members = (await server.run('findings', { topic })).result.rows.filter(({ standing }) =>
      isMember(standing),
    );
    return members.length > 0
      ? pickMany(
          `${title}: findings`,
          'Tick those that it rests on. It expires if one of them changes.',
          members.map(rowChoice),
        )
      : [];
  };
  const findings =
    given.findings ?? (given.basis === undefined && kind === 'research' ? await pickFindings() : []);
  return announceResult(
    await withRetryPrompt(given, async (again) => {
      const expected = again ? await currentVersion() : shown;
      return server.run('judge', { topic, check, met, unmet: !met, basis, findings, by: given.by, expected });
    }),
  );
};

export const revokeCommands: Command = async ({ server }, given) =>
  announceResult(await server.run('allow', { topic: await topicOf(server, given), revoke: true }));
