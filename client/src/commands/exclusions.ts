// Exclude Finding and Include Finding.
import { isMember } from '../../../server/src/protocol/results';
import { announceResult } from '../reports';
import type { Command } from './command';
import { isAsking } from './given';
import { askText } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { findingsInWords, findingsOf, topicOf } from './targets';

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
