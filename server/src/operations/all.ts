// The list of operations. The command line, the editor and MCP are all built from it.
import { agents } from './files/agents';
import { lint } from './files/lint';
import { explainCode } from './files/explain-code';
import { hash } from './files/hash';
import { keptCopies } from './files/kept-copies';

import { removeBom } from './files/remove-bom';
import { review } from './files/review';
import { addFinding } from './finding/add-finding';
import { archive } from './finding/archive';
import { exclude, include } from './finding/exclude';
import { findings } from './finding/findings';
import { moveFinding } from './finding/move-finding';
import { stamp } from './finding/stamp';
import { unarchive } from './finding/unarchive';
import { verify } from './finding/verify';
import { why } from './finding/why';
import { chooseDraft } from './goal/choose-draft';
import { corpusPicture } from './goal/corpus';
import { diff } from './goal/diff';
import { dimensions } from './goal/dimensions';
import { finishRun } from './goal/finish-run';
import { init } from './goal/init';
import { log } from './goal/log';
import { merge } from './goal/merge';
import { noteRun } from './goal/note-run';
import { page } from './goal/page';
import { recover } from './goal/recover';
import { reshape } from './goal/reshape';
import { restore } from './goal/restore';
import { retire, revive } from './goal/retire';
import { snapshot } from './goal/snapshot';
import { status } from './goal/status';
import { topics } from './goal/topics';
import { update } from './goal/update';
import type { Operation } from './operation';
import type { Arguments } from './parameters';
import { governors } from './plan/governors';
import { materialize } from './plan/materialize';
import { newGovernor } from './plan/new-governor';
import { newPlan } from './plan/new-plan';
import { planDiff } from './plan/plan-diff';
import { planFix } from './plan/plan-fix';
import { planGraph } from './plan/plan-graph';
import { planGuidance } from './plan/plan-guidance';
import { planReplace } from './plan/plan-replace';
import { refusedPlan } from './plan/refused-plan';
import { allow } from './proof/allow';
import { audit } from './proof/audit';
import { checks } from './proof/checks';
import { countMembers } from './proof/count';
import { judge } from './proof/judge';
import { prove } from './proof/prove';
import { accept } from './task/accept';
import { activeTasks } from './task/active-tasks';
import { dispute } from './task/dispute';
import { finish } from './task/finish';
import { pinnedText, putBack } from './task/pinned-test';
import { start } from './task/start';
import { taskPage } from './task/task-page';
import { testLenses } from './task/test-lenses';

/** In the order of the command reference. */
const OPERATIONS = {
  start,
  accept,
  dispute,
  finish,
  taskPage,
  activeTasks,
  pinnedText,
  putBack,
  testLenses,
  lint,
  hash,
  explain: explainCode,
  topics,
  status,
  log,
  diff,
  why,
  corpus: corpusPicture,
  page,
  findings,
  dimensions,
  count: countMembers,
  checks,
  allow,
  judge,
  prove,
  audit,
  init,
  reshape,
  merge,
  review,
  update,
  finishRun,
  noteRun,
  snapshot,
  restore,
  chooseDraft,
  keptCopies,
  recover,
  retire,
  revive,
  exclude,
  include,
  addFinding,
  verify,
  stamp,
  archive,
  unarchive,
  moveFinding,
  removeBom,
  newPlan,
  planFix,
  planGraph,
  materialize,
  governors,
  refusedPlan,
  planDiff,
  planGuidance,
  planReplace,
  newGovernor,
  agents,
};

type Definitions = typeof OPERATIONS;
export type OperationName = keyof Definitions;
export type ArgumentsOf<Name extends OperationName> = Arguments<Definitions[Name]['parameters']>;
export type ResultOf<Name extends OperationName> = Awaited<
  ReturnType<Definitions[Name]['prepare']>
>['result'];

/** For an adapter, which treats them all alike. */
export const DEFINITIONS = new Map(Object.entries(OPERATIONS) as unknown as [OperationName, Operation][]);
