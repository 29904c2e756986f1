// Runs a goal's commands, one at a time and with the topic unlocked. The evidence is looked at before and
// after each, and a result that it changed under is unknown.
import { causeOf, codeOf } from '../../base/host/errors';
import { type CommandMethod, decideCommand } from '../../base/shell/command';
import { isoSecond } from '../../protocol/dates';
import type { RunControls } from '../../protocol/operations';
import { type CheckResult, type Decision, type RunResult, undecided } from '../../protocol/proof';
import { escapeForTerminal, listed } from '../../protocol/text';
import { commandFolder } from '../checks/command-folder';
import { methodOf, runsCommand, type TestsMethod } from '../checks/verify';
import { filesChangedBetween, type Observation } from '../evidence/evidence';
import type { Check, Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { checksOf, evidenceFor, kindOf, type RunRequest } from '../kind';
import type { LogEvent } from '../log';
import { loadTopic } from '../topics';
import { allowedCommands } from './consent';
import { loadTopicWithEvidence } from './currency';
import { type CommandRun, resultsFolderOf, storedRuns, storeRun } from './results';
import { currentResult, decide, reasonNotToDecide, withoutOutdated } from './verdict';

export const DEFAULT_TIMEOUT_SECONDS = 600;

/** The evidence, and the goal's own file, at one moment. */
export interface Inputs {
  evidence: Observation;
  goalRevision: number;
}

export interface CheckRun {
  /** As it is afterwards. */
  topic: GoalFolder;
  goal: Goal;
  /** What was run just now, by `verify`. */
  runs: ReadonlyMap<string, CommandRun>;
  /** By `verify`: what a run showed, where that could not count. */
  discarded: ReadonlyMap<string, CheckResult>;
  /** Lines that are about to be added to the log. */
  pending?: readonly LogEvent[];
  /** Before the first command. Undefined where none ran. */
  start: Inputs | undefined;
  /** The ids of the checks whose commands had no consent. */
  withheld: string[];
  warnings: string[];
}

export async function observeInputs(topic: GoalFolder, goal: Goal, past?: boolean): Promise<Inputs> {
  const goalRevision = topic.workspace.host.fileRevisionOf(topic.paths.goal);
  return { goalRevision, evidence: await evidenceFor(topic, goal, past).observe() };
}

/** What was written between two moments: in the goal's folder, and in the code. */
export function writtenBetween(before: Inputs, after: Inputs): { ofTopic: string[]; ofCode: string[] } {
  const goalFile = before.goalRevision === after.goalRevision ? [] : ['goal.json'];
  // This spares comparing every file of the code. A finding counts as written even if its content is the same.
  const { value } = before.evidence.fingerprint;
  const isSameContent = value !== undefined && value === after.evidence.fingerprint.value;
  return {
    ofTopic: [...goalFile, ...filesChangedBetween(before.evidence, after.evidence, 'finding')],
    ofCode: isSameContent ? [] : filesChangedBetween(before.evidence, after.evidence, 'code'),
  };
}

export function writtenInWords({ ofTopic, ofCode }: ReturnType<typeof writtenBetween>): string {
  const advice = ofCode.length > 0 ? ' If a check writes them, have git ignore them.' : '';
  return `${listed([...ofTopic, ...ofCode])}.${advice}`;
}

/** A command's own result, unless the evidence changed under it or cannot be told. */
function resultBetween(result: CheckResult, before: Inputs, after: Inputs): CheckResult {
  if (result.status === 'unknown' && !result.tests) return result;

  const { ofTopic, ofCode } = writtenBetween(before, after);
  if (ofTopic.length > 0) return undecided('the topic changed while it ran');
  if (ofCode.length > 0) return undecided(`the code changed while it ran: ${listed(ofCode, 3)}`);

  for (const { fingerprint } of [before.evidence, after.evidence]) {
    if (fingerprint.value === undefined && !fingerprint.isUntracked) {
      return undecided(`${result.note}, but ${fingerprint.reason}`);
    }
  }
  return result;
}

/** Each `verify` that is a command to run, with the first check that has it. */
function commandChecks(
  goal: Goal,
  { only }: RunRequest,
): (Check & { method: CommandMethod | TestsMethod })[] {
  const wanted = checksOf(goal).filter(({ id }) => only?.includes(id) ?? true);
  return wanted.flatMap((check, at) => {
    const method = methodOf(check.verify);
    const isRepeat = wanted.findIndex((other) => other.verify === check.verify) < at;
    return runsCommand(method) && !isRepeat && !reasonNotToDecide(check, method)
      ? [{ ...check, method }]
      : [];
  });
}

/** An agent's shell may have another environment, so the guard believes only its own runs. */
function reusableRuns(topic: GoalFolder, goal: Goal, verify: string): CommandRun[] {
  const runs = storedRuns(topic, goal, verify).filter(({ byGuard }) => byGuard || !topic.workspace.isGuard);
  return withoutOutdated(topic, goal, runs);
}

function hasCurrentResult(topic: GoalFolder, goal: Goal, verify: string, past: boolean | undefined): boolean {
  return (
    currentResult(evidenceFor(topic, goal, past), reusableRuns(topic, goal, verify)).status !== 'unknown'
  );
}

/** `evidence` is as it was just before. */
async function runCheck(
  topic: GoalFolder,
  goal: Goal,
  method: CommandMethod | TestsMethod,
  evidence: Observation,
  request: RunRequest & RunControls,
): Promise<RunResult> {
  if (method.kind === 'tests') {
    return kindOf(topic, goal).impliedCheck?.run(topic, goal, evidence, request) ?? undecided('not run');
  }

  const { timeout = DEFAULT_TIMEOUT_SECONDS, signal } = request;
  const ran = await topic.workspace.host.runShell(method.command, {
    cwd: commandFolder(topic, goal),
    env: { GOALPOST_TOPIC: topic.folder },
    timeoutMs: timeout * 1000,
    signal,
  });
  return { ...decideCommand(method, ran, timeout), output: ran.output };
}

function withheldWarnings({ workspace }: GoalFolder, withheld: readonly string[], mayRun: boolean): string[] {
  if (withheld.length === 0) return [];
  const notRun = `Commands not run: ${listed(withheld)}.`;
  if (!workspace.trusted) return [`${notRun} An untrusted workspace runs none.`];
  return [mayRun ? `${notRun} Read them, then pass --run, or allow them with \`goalpost allow\`.` : notRun];
}

/** Returns a warning where the result cannot be kept. */
function keepRun(topic: GoalFolder, goal: Goal, verify: string, run: CommandRun): string[] {
  try {
    storeRun(topic, goal, verify, run);
    return [];
  } catch (error) {
    if (!codeOf(error)) throw error;
    return [`Results cannot be kept in ${resultsFolderOf(topic)}: ${causeOf(error)}.`];
  }
}

export async function runChecks(
  first: GoalFolder,
  goal: Goal,
  request: RunRequest,
  { signal, onProgress, dryRun }: RunControls,
): Promise<CheckRun> {
  const { workspace, folder } = first;
  const { past } = request;
  // A check that runs Goalpost on its own topic would never end.
  const mayRun = workspace.trusted && !dryRun && workspace.host.checkedTopic() !== folder;
  const allowed = new Set([
    ...(request.onlyAllowed ?? allowedCommands(first, goal)),
    ...(request.consent ?? []),
  ]);
  const hasConsent = (command: string): boolean => mayRun && (request.run === true || allowed.has(command));

  const checks = commandChecks(goal, request);
  const withheld = checks.filter(({ method }) => !hasConsent(method.command)).map(({ id }) => id);
  const warnings = new Set(withheldWarnings(first, withheld, mayRun));
  const runs = new Map<string, CommandRun>();
  const discarded = new Map<string, CheckResult>();
  if (checks.length === 0) {
    const topic = await loadTopicWithEvidence(workspace, folder);
    return { topic, goal, runs, discarded, start: undefined, withheld, warnings: [] };
  }

  const start = await observeInputs(first, goal, past);
  let before = start;
  for (const [done, { id, verify, method }] of checks.entries()) {
    const isKnown = request.reuse && hasCurrentResult(first, goal, verify, past);
    if (withheld.includes(id) || isKnown || signal?.aborted) continue;

    onProgress?.(`Running ${escapeForTerminal(id)}`, done, checks.length);
    const { seen, ...ran } = await runCheck(first, goal, method, before.evidence, {
      ...request,
      signal,
      onProgress,
    });
    workspace.changed(folder);
    const after = await observeInputs(await loadTopic(workspace, folder), goal, past);

    const { fingerprint } = after.evidence;
    const result = {
      ...resultBetween(ran, before, after),
      output: ran.output,
    };
    const run = { result, fingerprint, at: isoSecond(workspace.now()), byGuard: workspace.isGuard };
    runs.set(verify, run);
    if (result.status === 'unknown') discarded.set(verify, seen ?? ran);

    const written = writtenBetween(before, after);
    if (written.ofTopic.length + written.ofCode.length > 0) {
      warnings.add(`Changed while ${id} ran: ${writtenInWords(written)}`);
    }
    if (fingerprint.value === undefined && fingerprint.isUntracked) {
      warnings.add(`This is true only of the moment it ran: ${fingerprint.reason}.`);
    }
    // What holds only against another target, or by an approval, must not be taken for the task's own result.
    const isOwn = method.kind !== 'tests' || (request.since === undefined && !request.approve);
    for (const warning of isOwn ? keepRun(first, goal, verify, run) : []) warnings.add(warning);
    before = after;
  }

  const topic = await loadTopicWithEvidence(workspace, folder);
  return {
    topic,
    goal,
    runs,
    discarded,
    start: runs.size > 0 ? start : undefined,
    withheld,
    warnings: [...warnings],
  };
}

/** Decides with the commands that have just run. With `stored`, earlier results stand in for the others. */
export function decideRun(
  { topic, goal, runs, pending }: CheckRun,
  { past, stored }: { past?: boolean; stored: boolean },
): Decision {
  const resultOf = (verify: string): CheckResult => {
    const run = runs.get(verify);
    // With no fingerprint, a result is true of this moment or is unknown already.
    if (run && run.fingerprint.value === undefined) return { ...run.result, current: null };

    const earlier = stored ? reusableRuns(topic, goal, verify) : [];
    return currentResult(evidenceFor(topic, goal, past), run ? [run] : earlier);
  };
  return decide(topic, goal, { past, resultOf, pending });
}
