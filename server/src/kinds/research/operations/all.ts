// The operations on research, in the order of the command reference.
import { addFinding } from './add-finding';
import { archive } from './archive';
import { corpusPicture } from './corpus';
import { countMembers } from './count';
import { dimensions } from './dimensions';
import { exclude, include } from './exclude';
import { findings } from './findings';
import { finishRun } from './finish-run';
import { init } from './init';
import { moveFinding } from './move-finding';
import { page } from './page';
import { stamp } from './stamp';
import { unarchive } from './unarchive';
import { update } from './update';
import { verify } from './verify';
import { why } from './why';

export const RESEARCH_OPERATIONS = {
  why,
  corpus: corpusPicture,
  page,
  findings,
  dimensions,
  count: countMembers,
  init,
  update,
  finishRun,
  exclude,
  include,
  addFinding,
  verify,
  stamp,
  archive,
  unarchive,
  moveFinding,
};
