// Claims a step: by name, or by a tick in its checklist. It takes the fixed tests that no step has, or those named.
import { join } from 'node:path';
import { planWrite } from '../../../base/write/changes';
import { pinsOf, planPinning, refuseTooMuchToPin } from '../../../change/pinned';
import { matchesText } from '../../../change/pinned-tests';
import { findBase } from '../../../change/target';
import { testKeyOf } from '../../../change/test-results';
import { failingApartFrom } from '../../../change/test-rows';
import { workTreeFor } from '../../../goal/checks/command-folder';
import { unknownWordError } from '../../../goal/checks/filters';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { evidenceFor } from '../../../goal/kind';
import { refuseFinished } from '../../../goal/life';
import type { Claim } from '../../../goal/log';
import type { ClaimRequest, PlannedClaims } from '../../../goal/steps';
import type { Decision } from '../../../protocol/proof';
import { Refusal, requireText } from '../../../protocol/refusal';
import type { StepStatus } from '../../../protocol/steps';
import {
  type ClaimsResult,
  type TestId,
  testInWords,
  testsInWords,
  type TestsResult,
} from '../../../protocol/tests';
import { listed, quote } from '../../../protocol/text';
import { requireTask } from '../task';
import { knownStepsOf, stepRecordsIn } from './history';
import type { WordedStep } from './plan';
import { ticksIn } from './standing';
import { decideSteps, type KnownStep, ownersOf, type StepRecord } from './states';

/** By its key, or else its place, from 1. */
export function requireStep(topic: GoalFolder, goal: Goal, wanted: string): KnownStep {
  const steps = knownStepsOf(topic, goal);
  const typed = wanted.normalize('NFKC').trim();
  const hasNumbers = steps.some(({ key }) => /^\d/.test(key));
  const step = steps.find(({ key }) => key === typed) ?? (hasNumbers ? undefined : steps[Number(typed) - 1]);
  if (step) return step;
  throw new Refusal(
    unknownWordError(
      wanted,
      'a step of the plan',
      steps.map(({ key }) => key),
    ).message,
  );
}

export function requireClaimedStep(
  topic: GoalFolder,
  goal: Goal,
  { step, by }: ClaimRequest,
): string | undefined {
  if (step === undefined && by) {
    throw new Refusal('--by names the tests of the step that --step names.', 'usage');
  }
  if (step === undefined) return undefined;
  refuseFinished(topic);
  for (const text of by ?? []) requireText(text, 'What --by names');
  return requireStep(topic, goal, step).key;
}

export function claimWithoutTests(version: string, { key, words }: WordedStep): Claim {
  return { event: 'claimed', version, step: key, words, tests: [], files: {}, pinned: [], acceptances: 0 };
}

/** Works out which tests each claim takes, each seeing those before it. */
class Claimer {
  readonly taken: { step: KnownStep; tests: TestId[] }[] = [];
  readonly warnings: string[] = [];

  constructor(
    private readonly steps: readonly KnownStep[],
    private readonly records: StepRecord[],
    private readonly tests: TestsResult,
    private readonly shown: ClaimsResult,
  ) {}

  #statusOf(step: KnownStep): StepStatus | undefined {
    return decideSteps(this.steps, this.records, this.shown, true)[this.steps.indexOf(step)];
  }

  get #free(): TestId[] {
    const owners = ownersOf(this.steps, this.records);
    return this.shown.provable.filter((test) => !owners.has(testKeyOf(test)));
  }

  /** A step's own test may be among them, so a step with no other is not yet done. */
  get #broken(): string[] {
    return failingApartFrom(this.tests, this.tests.changed).broken.map(testInWords);
  }

  #take(step: KnownStep, tests: TestId[]): void {
    this.taken.push({ step, tests });
    this.records.push({ kind: 'claim', words: step.words, tests });
  }

  #findNamed(text: string): TestId[] {
    const exact = this.shown.provable.filter(({ name }) => name === text);
    const named = exact.length > 0 ? exact : this.shown.provable.filter((test) => matchesText(test, text));
    if (named.length > 0) return named;

    const failing = [...this.tests.open, ...this.tests.broken].find((test) => matchesText(test, text));
    if (failing) {
      throw new Refusal(
        `Nothing was claimed, because ${testInWords(failing)} does not pass: ${failing.message}`,
      );
    }
    const others = testsInWords(this.shown.provable) || 'none';
    throw new Refusal(
      `No test that fails on the base and passes now is called ${quote(text)}. Those are: ${others}.`,
    );
  }

  #refuseToStrip(step: KnownStep, tests: readonly TestId[]): void {
    const before = decideSteps(this.steps, this.records, this.shown, true);
    const after = decideSteps(
      this.steps,
      [...this.records, { kind: 'claim', words: step.words, tests: [...tests] }],
      this.shown,
      true,
    );
    const stripped = before.find(
      ({ state, tests: had }, at) =>
        had.length > 0 &&
        (after[at]?.tests.length === 0 || (state === 'proved' && after[at]?.state !== state)),
    );
    if (stripped) {
      throw new Refusal(
        `Nothing was claimed, because ${stripped.key} would be left with no test of its own.`,
      );
    }
  }

  #claimBy(step: KnownStep, by: readonly string[]): void {
    const owners = ownersOf(this.steps, this.records);
    const named = new Map(by.flatMap((text) => this.#findNamed(text)).map((test) => [testKeyOf(test), test]));
    const tests = [...named].filter(([key]) => owners.get(key)?.step !== step).map(([, test]) => test);
    if (tests.length > 0) {
      this.#refuseToStrip(step, tests);
      return this.#take(step, tests);
    }
    if (this.#statusOf(step)?.state === 'reverify') {
      throw new Refusal(
        `${step.key} had those tests before it was reworded. It needs a new test, or a person's word.`,
      );
    }
  }

  claim(step: KnownStep, by: readonly string[] = []): void {
    if (by.length > 0) return this.#claimBy(step, by);

    const state = this.#statusOf(step)?.state;
    if (state === 'waiting') {
      throw new Refusal(
        `${step.key} waits for ${listed(step.dependencies)}. If it is done all the same, name its tests with --by.`,
      );
    }
    const free = this.#free;
    if (free.length > 0) return this.#take(step, free);
    // To claim it again changes nothing.
    if (state !== 'ready' && state !== 'reverify') return;
    if (this.#broken.length > 0) {
      throw new Refusal(
        `${step.key} was not claimed, because it has fixed no test, and these fail: ${listed(this.#broken, 3)}.`,
      );
    }
    this.#take(step, []);
  }

  /** `ticks` has the words of each ticked step. One that has any record is past its tick. */
  takeUpTicks(ticks: ReadonlySet<string>): void {
    const recorded = new Set(this.records.map(({ words }) => words));
    const isPending = (step: KnownStep): boolean =>
      ticks.has(step.words) &&
      !recorded.has(step.words) &&
      ['ready', 'waiting'].includes(this.#statusOf(step)?.state ?? '');
    const pending = this.steps.filter(isPending);
    const [first] = pending;
    if (!first) return;

    const free = this.#free;
    const keys = listed(pending.map(({ key }) => key));
    if (free.length === 0 && this.#broken.length > 0) {
      this.warnings.push(`The tick of ${keys} is not taken up while tests fail.`);
    } else if (free.length === 0) {
      for (const step of pending) this.#take(step, []);
    } else if (pending.length === 1 && this.#statusOf(first)?.state === 'ready') {
      this.#take(first, free);
    } else {
      this.warnings.push(
        `Ticked: ${keys}. Say which of these tests is whose, with \`goalpost prove --step KEY --by TEXT\`: ${testsInWords(free)}.`,
      );
    }
  }
}

/** With this, git keeps the claims of both sides of a merge. */
const UNION_MERGE = 'goals/lineage.jsonl merge=union\n';

export function planUnionMerge({
  workspace,
  folder,
}: Pick<GoalFolder, 'workspace' | 'folder'>): PlannedClaims['changes'] {
  const path = join(folder, '.gitattributes');
  return workspace.host.statOf(path) ? [] : planWrite(path, undefined, UNION_MERGE);
}

const NO_CLAIMS: PlannedClaims = { events: [], changes: [], warnings: [], keepPrivateFiles: () => undefined };

/** Each claim pins every test file that differs from the base's, since its tests may rest on any. */
async function pinClaims(
  topic: GoalFolder,
  goal: Goal,
  tests: TestsResult,
  taken: Claimer['taken'],
): Promise<PlannedClaims> {
  const { workspace, folder } = topic;
  const top = workTreeFor(topic) ?? folder;
  const observed = await evidenceFor(topic, goal).observe();
  const base = (await findBase(workspace, top))?.commit;
  const acceptances = requireTask(topic, goal).accepted.length;
  const hasTests = taken.some((claim) => claim.tests.length > 0);
  const files = pinsOf(hasTests ? tests.changed_files : [], observed.files('code') ?? new Map());
  const pinned = tests.named_files ?? [];
  refuseTooMuchToPin(workspace.host, top, files, 'Land the steps that are proved first.');
  const pinning = await planPinning({ workspace, top, task: folder }, files, pinned);

  const events = taken.map(({ step, tests: own }): Claim => ({
    ...claimWithoutTests(goal.id, step),
    ...(own.length > 0 && { tests: own, files, pinned }),
    base,
    code: observed.fingerprint.value,
    acceptances,
  }));
  return { ...NO_CLAIMS, ...pinning, events, changes: [...planUnionMerge(topic), ...pinning.changes] };
}

export async function planClaims(
  topic: GoalFolder,
  goal: Goal,
  { checks: [check] }: Decision,
  { step, by }: ClaimRequest,
): Promise<PlannedClaims> {
  const tests = check?.tests;
  // In a doubt, a step's own test may not have counted.
  if (!tests?.claims || tests.doubt !== undefined) {
    if (step === undefined) return NO_CLAIMS;
    throw new Refusal(`${step} was not claimed, because the tests are not decided: ${check?.note}.`);
  }

  const claimer = new Claimer(
    knownStepsOf(topic, goal),
    stepRecordsIn(topic.log.events),
    tests,
    tests.claims,
  );
  if (step !== undefined) claimer.claim(requireStep(topic, goal, step), by);
  claimer.takeUpTicks(ticksIn(topic, goal));
  const planned = claimer.taken.length > 0 ? await pinClaims(topic, goal, tests, claimer.taken) : NO_CLAIMS;
  return { ...planned, warnings: claimer.warnings };
}
