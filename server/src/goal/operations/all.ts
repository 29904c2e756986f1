// The operations on any goal, in the order of the command reference.
import { allow } from './allow';
import { audit } from './audit';
import { baseText } from './base-text';
import { checks } from './checks';
import { chooseDraft } from './choose-draft';
import { clean } from './clean';
import { diff } from './diff';
import { dispute } from './dispute';
import { judge } from './judge';
import { keptCopies } from './kept-copies';
import { log } from './log';
import { merge } from './merge';
import { noteRun } from './note-run';
import { prove } from './prove';
import { recover } from './recover';
import { reshape } from './reshape';
import { restore } from './restore';
import { retire, revive } from './retire';
import { review } from './review';
import { snapshot } from './snapshot';
import { status } from './status';
import { topics } from './topics';

export const GOAL_OPERATIONS = {
  dispute,
  topics,
  status,
  log,
  diff,
  checks,
  allow,
  judge,
  prove,
  audit,
  reshape,
  merge,
  review,
  baseText,
  noteRun,
  snapshot,
  restore,
  chooseDraft,
  keptCopies,
  clean,
  recover,
  retire,
  revive,
};
