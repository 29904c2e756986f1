// Registers each command, and turns whatever a menu or a lens passes into its arguments.
import { commands, type Disposable, Uri } from 'vscode';
import { guardAgents } from '../agents';
import { documentKeyOf } from '../document-keys';
import { reportRefusal } from '../reports';
import { copyId, moveFinding, removeBom, saveFixed, tour } from './at-once';
import { acceptTest, compareTest, compareWithBase, confirmEasing, putBackTest } from './changed-tests';
import type { Command, Services } from './command';
import { compareVersions } from './compare-versions';
import { chooseDraft, showKeptCopies } from './drafts';
import { archive, exclude, include, unarchive } from './exclusions';
import { addFinding, correctOrigin, recordVerification, stamp } from './findings';
import type { CommandArguments } from './given';
import { chooseGovernor, newGovernor, nextStep, openRefusedPlan } from './governors';
import { showCorpus, showFindings, showHistory, showTopic, why } from './history';
import { newGoal } from './new-goal';
import { exportGraph, materialize, newPlan, planUpdate, showGraph } from './plans';
import { judge, prove, revokeCommands, runChecks, showReceipt } from './proof';
import { reshape } from './reshape';
import { reviewBranch } from './review';
import { dismissDisputes, editGoal, finishTask, showTask, startTask, startTaskFromPlan } from './tasks';
import { update } from './update';
import { updateTask } from './update-task';
import { merge, recover, restore, retire, revive, saveSnapshot } from './versions';
import { comparePlans, sendBack } from './way-back';

const COMMANDS: Record<string, Command> = {
  reshape,
  update,
  runChecks,
  prove,
  judge,
  showReceipt,
  revokeCommands,
  reviewBranch,
  compareWithBase,
  startTask,
  startTaskFromPlan,
  updateTask,
  showTask,
  finishTask,
  acceptTest,
  compareTest,
  putBackTest,
  confirmEasing,
  dismissDisputes,
  editGoal,
  correctOrigin,
  guardAgents,
  stamp,
  merge,
  newGoal,
  saveSnapshot,
  restore,
  chooseDraft,
  showKeptCopies,
  recover,
  compareVersions,
  showTopic,
  tour,
  saveFixed,
  showHistory,
  showCorpus,
  showFindings,
  why,
  copyId,
  exclude,
  include,
  addFinding,
  recordVerification,
  retire,
  revive,
  archive,
  unarchive,
  moveFinding,
  removeBom,
  newPlan,
  planUpdate,
  showGraph,
  exportGraph,
  chooseGovernor,
  materialize,
  openRefusedPlan,
  nextStep,
  comparePlans,
  sendBack,
  newGovernor,
};

/** Menus pass a URI or a tree item, and lenses and key bindings an object. */
function argumentsFrom(first: unknown, second: unknown): CommandArguments {
  // Source Control's menu passes its repository.
  const { rootUri } = (first ?? {}) as { rootUri?: Uri };
  if (rootUri) return { folder: rootUri.fsPath };

  const place = first instanceof Uri ? documentKeyOf(first) : first;
  if (typeof place === 'string') {
    return { topic: place, file: place, ...(second as CommandArguments | undefined) };
  }

  const { given, uri, ...rest } = (first ?? {}) as CommandArguments & {
    given?: CommandArguments;
    uri?: Uri | string;
  };
  if (given) return { ...given, ask: true };
  if (uri === undefined) return rest;
  return argumentsFrom(typeof uri === 'string' ? Uri.parse(uri) : uri, rest);
}

const DOUBLE_CLICK = 1000;

/** The second click of two joins the first, instead of starting the command again. */
function once(
  action: (given: CommandArguments) => Promise<unknown>,
): (given: CommandArguments) => Promise<unknown> {
  const started = new Map<string, { at: number; result: Promise<unknown> }>();
  return (given) => {
    const key = JSON.stringify(given);
    const earlier = started.get(key);
    if (earlier && Date.now() - earlier.at < DOUBLE_CLICK) return earlier.result;
    const result = action(given).finally(() => started.delete(key));
    started.set(key, { at: Date.now(), result });
    return result;
  };
}

export function registerCommands(services: Services): Disposable[] {
  return Object.entries(COMMANDS).map(([name, command]) => {
    const run = once((given) => reportRefusal(() => command(services, given)));
    return commands.registerCommand(`goalpost.${name}`, (first: unknown, second: unknown) =>
      run(argumentsFrom(first, second)),
    );
  });
}
