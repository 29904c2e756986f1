// Commands that look after a goal's versions: snapshot, recover, restore, merge, retire and revive.
import { basename, join } from 'node:path';
import { announceResult } from '../reports';
import type { Command } from './command';
import { offerCopy, withOneDraft } from './drafts';
import { isAsking } from './given';
import { confirm, pickOne } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { saveIfEdited } from './running';
import { topicOf, versionChoices } from './targets';

export const saveSnapshot: Command = async ({ server }, given) =>
  announceResult(await server.run('snapshot', { topic: await topicOf(server, given) }));

export const recover: Command = async ({ server }, given) =>
  announceResult(await server.run('recover', { topic: await topicOf(server, given) }));

export const restore: Command = async (services, given) => {
  const { server } = services;
  const topic = await topicOf(server, given);
  const preview = await withOneDraft(services, topic, given, () =>
    server.run('restore', { topic }, { dryRun: true }),
  );
  const { version, discarded, kept } = preview.result;
  if (isAsking(given) && kept !== null) {
    await confirm(
      `Put ${version} back in ${basename(topic)}?`,
      [...discarded, 'A copy of what it replaces is kept.'].join('\n'),
      'Restore',
    );
  }
  const done = await server.run('restore', { topic }, { previewToken: preview.previewToken });
  offerCopy(done.summary, done.result.kept);
  return done.result;
};

export const merge: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  // What was typed in answer to a conflict is what is to be merged.
  await saveIfEdited(join(topic, 'goal.json'));
  return announceResult(
    await withRetryPrompt(given, () => server.run('merge', { topic, rationale: given.rationale })),
  );
};

function retirementCommand(operation: 'retire' | 'revive', title: string, none: string): Command {
  return async ({ server }, given) => {
    const topic = await topicOf(server, given);
    const version =
      given.version ??
      (await pickOne(
        `${basename(topic)}: ${title}`,
        await versionChoices(
          server,
          topic,
          ({ current, retired }) => !current && retired === (operation === 'revive'),
        ),
        none,
      ));
    return announceResult(await server.run(operation, { topic, version }));
  };
}

export const retire = retirementCommand(
  'retire',
  'retire which version?',
  'Only the current version is live, and it cannot be retired.',
);
export const revive = retirementCommand('revive', 'revive which version?', 'No version is retired.');
