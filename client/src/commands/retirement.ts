// Retire Version and Revive Version.
import { basename } from 'node:path';
import { announceResult } from '../reports';
import type { Command } from './command';
import { pickOne } from './prompts';
import { topicOf, versionChoices } from './targets';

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
