import type { OperationName } from '../shared/operations';
import { addFinding } from './add-finding';
import { archive, unarchive } from './archive';
import { corpus } from './corpus';
import { diff } from './diff';
import { dimensions } from './dimensions';
import { exclude, include } from './exclude';
import { finishRun } from './finish-run';
import { governors, refusedPlan } from './governors';
import { init } from './init';
import { log, topics } from './log';
import type { Operation } from './operation';
import { planFix } from './plan-fix';
import { planGraph } from './plan-graph';
import { materialize } from './materialize';
import { newPlan } from './new-plan';
import { recover } from './recover';
import { reshape } from './reshape';
import { restore } from './restore';
import { retire, revive } from './retire';
import { snapshot } from './snapshot';
import { findings, status } from './status';
import { moveFinding, removeBom } from './tidy';
import { update } from './update';
import { verify } from './verify';
import { why } from './why';

export const OPERATIONS: { [Name in OperationName]: Operation<Name> } = {
  status: { scope: 'reads topic', plan: status },
  findings: { scope: 'reads topic', plan: findings },
  dimensions: { scope: 'reads topic', plan: dimensions },
  log: { scope: 'reads topic', plan: log },
  diff: { scope: 'reads topic', plan: diff },
  why: { scope: 'reads topic', plan: why },
  corpus: { scope: 'reads topic', plan: corpus },
  reshape: { scope: 'writes topic', plan: reshape },
  update: { scope: 'writes topic', plan: update },
  finishRun: { scope: 'writes topic', plan: finishRun },
  exclude: { scope: 'writes topic', plan: exclude },
  include: { scope: 'writes topic', plan: include },
  snapshot: { scope: 'writes topic', plan: snapshot },
  restore: { scope: 'writes topic', plan: restore },
  recover: { scope: 'writes topic', plan: recover },
  retire: { scope: 'writes topic', plan: retire },
  revive: { scope: 'writes topic', plan: revive },
  archive: { scope: 'writes topic', plan: archive },
  unarchive: { scope: 'writes topic', plan: unarchive },
  addFinding: { scope: 'writes topic', plan: addFinding },
  verify: { scope: 'writes topic', plan: verify },
  moveFinding: { scope: 'writes topic', plan: moveFinding },
  topics: { scope: 'files', plan: topics },
  init: { scope: 'files', plan: init },
  removeBom: { scope: 'files', plan: removeBom },
  governors: { scope: 'files', plan: governors },
  refusedPlan: { scope: 'files', plan: refusedPlan },
  newPlan: { scope: 'files', plan: newPlan },
  planFix: { scope: 'files', plan: planFix },
  planGraph: { scope: 'files', plan: planGraph },
  materialize: { scope: 'files', plan: materialize },
};
