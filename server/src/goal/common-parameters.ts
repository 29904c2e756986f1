// Parameters that several operations take.
import { aChoice, aFlag, aList, aNumber, aText, optional } from '../core/parameters';
import { VERDICTS } from '../protocol/operations';
import { DEFAULT_TIMEOUT_SECONDS } from './proof/run-checks';

export const VERDICT = aChoice(VERDICTS, 'how the finding stood up', '--verdict <verdict>');

export const BASIS = aText('what the verdict rests on', '--basis <text>');

export const UNLOCK = aFlag('remove a lock that a run which has ended left behind', '--unlock');

export const RUNNING = {
  run: aFlag('run every command this once, allowed or not', '--run'),
  timeout: optional(
    aNumber(
      `seconds that each command may take; ${DEFAULT_TIMEOUT_SECONDS} by default`,
      '--timeout <seconds>',
    ),
  ),
  consent: optional(aList('commands, as they were shown to the user, to run this once')),
};

export const TOPIC = optional(
  aText("the topic's folder or name; by default the active task, or the only topic", '[topic]', {
    names: 'topic',
  }),
);

export const FINDING = aText('an id, an alias or a file name', '<finding>', { names: 'finding' });

export const FINDINGS = aList('ids, aliases or file names', '<findings...>', { names: 'finding' });

export const AT = optional(aText('an earlier version, by id or alias', '--at <version>'));

export const VERSION = aText('an id, its first digits, or an alias', '<version>');
