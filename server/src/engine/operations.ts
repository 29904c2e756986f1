// The list of operations. The command line, the editor and MCP are all built from it.
import type { Operation } from '../core/operation';
import type { Arguments } from '../core/parameters';
import { allow } from '../goal/operations/allow';
import { audit } from '../goal/operations/audit';
import { checks } from '../goal/operations/checks';
import { chooseDraft } from '../goal/operations/choose-draft';
import { diff } from '../goal/operations/diff';
import { dispute } from '../goal/operations/dispute';
import { judge } from '../goal/operations/judge';
import { keptCopies } from '../goal/operations/kept-copies';
import { log } from '../goal/operations/log';
import { merge } from '../goal/operations/merge';
import { noteRun } from '../goal/operations/note-run';
import { prove } from '../goal/operations/prove';
import { recover } from '../goal/operations/recover';
import { reshape } from '../goal/operations/reshape';
import { restore } from '../goal/operations/restore';
import { retire, revive } from '../goal/operations/retire';
import { review } from '../goal/operations/review';
import { snapshot } from '../goal/operations/snapshot';
import { status } from '../goal/operations/status';
import { topics } from '../goal/operations/topics';
import { agents } from '../guard/agents/operation';
import { addFinding } from '../kinds/research/operations/add-finding';
import { archive } from '../kinds/research/operations/archive';
import { corpusPicture } from '../kinds/research/operations/corpus';
import { countMembers } from '../kinds/research/operations/count';
import { dimensions } from '../kinds/research/operations/dimensions';
import { exclude, include } from '../kinds/research/operations/exclude';
import { findings } from '../kinds/research/operations/findings';
import { finishRun } from '../kinds/research/operations/finish-run';
import { init } from '../kinds/research/operations/init';
import { moveFinding } from '../kinds/research/operations/move-finding';
import { page } from '../kinds/research/operations/page';
import { stamp } from '../kinds/research/operations/stamp';
import { unarchive } from '../kinds/research/operations/unarchive';
import { update } from '../kinds/research/operations/update';
import { verify } from '../kinds/research/operations/verify';
import { why } from '../kinds/research/operations/why';
import { accept } from '../kinds/task/operations/accept';
import { activeTasks } from '../kinds/task/operations/active-tasks';
import { finish } from '../kinds/task/operations/finish';
import { pinnedText, putBack } from '../kinds/task/operations/pinned-test';
import { start } from '../kinds/task/operations/start';
import { taskPage } from '../kinds/task/operations/task-page';
import { testLenses } from '../kinds/task/operations/test-lenses';
import { governors } from '../plan/operations/governors';
import { materialize } from '../plan/operations/materialize';
import { newGovernor } from '../plan/operations/new-governor';
import { newPlan } from '../plan/operations/new-plan';
import { planDiff } from '../plan/operations/plan-diff';
import { planFix } from '../plan/operations/plan-fix';
import { planGraph } from '../plan/operations/plan-graph';
import { planGuidance } from '../plan/operations/plan-guidance';
import { planReplace } from '../plan/operations/plan-replace';
import { refusedPlan } from '../plan/operations/refused-plan';
import { explainCode } from './operations/explain-code';
import { hash } from './operations/hash';
import { lint } from './operations/lint';
import { removeBom } from './operations/remove-bom';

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
