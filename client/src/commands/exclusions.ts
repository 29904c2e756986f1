// Leaving findings out, of one version or of them all, and taking them back in.
import { basename } from 'node:path';
import { isMember } from '../../../server/src/protocol/results';
import { count } from '../../../server/src/protocol/text';
import { announceResult } from '../reports';
import type { Command } from './command';
import { isAsking } from './given';
import { askText, confirm, pickOne } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { findingsInWords, findingsOf, rowChoice, topicOf } from './targets';

export const exclude: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const findings = await findingsOf(server, topic, given, 'exclude which finding?', ({ standing }) =>
    isMember(standing),
  );
  const askReason = async (): Promise<string> =>
    askText(`Exclude ${await findingsInWords(server, topic, findings)}`, 'Why? It may be left blank.', {
      validateInput: () => undefined,
    });
  const reason = given.reason ?? (isAsking(given) ? await askReason() : undefined);
  return announceResult(
    await withRetryPrompt(given, () => server.run('exclude', { topic, findings, reason })),
  );
};

export const include: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const findings = await findingsOf(
    server,
    topic,
    given,
    'include which finding?',
    ({ standing }) => standing === 'excluded',
  );
  return announceResult(await withRetryPrompt(given, () => server.run('include', { topic, findings })));
};

export const archive: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const preview = await server.run('archive', { topic }, { dryRun: true });
  const findings = count(preview.result.archived.length, 'finding');
  if (preview.changes.length === 0) return announceResult(preview);
  if (!given.confirmed) {
    await confirm(
      `Move ${findings} of ${basename(topic)} to archive/?`,
      `${[...preview.report, ...preview.warnings].join('\n')}\n\nEach can be brought back.`,
      'Archive',
    );
  }
  return announceResult(await server.run('archive', { topic }, { previewToken: preview.previewToken }));
};

export const unarchive: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const finding =
    given.finding ??
    (await pickOne(
      `${basename(topic)}: bring back which finding?`,
      (await server.run('findings', { topic, archived: true })).result.rows.map(rowChoice),
      'The archive is empty.',
    ));
  return announceResult(await server.run('unarchive', { topic, finding }));
};
