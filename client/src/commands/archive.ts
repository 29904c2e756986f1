// Archive Findings, and bringing one back.
import { basename } from 'node:path';
import { count } from '../../../server/src/protocol/text';
import { announceResult } from '../reports';
import type { Command } from './command';
import { confirm, pickOne } from './prompts';
import { rowChoice, topicOf } from './targets';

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
