import { JsonDocument } from '../../../base/json/document';
import { formatLikePrettier } from '../../../base/json/prettier';
import { arrayOf, objectOf } from '../../../base/json/values';
import type { CodeFiles } from '../../../change/code-listing';
import { pinsOf, planPinning, refuseTooMuchToPin } from '../../../change/pinned';
import { type Acceptance, matchesText } from '../../../change/pinned-tests';
import { findBase } from '../../../change/target';
import { changedTestRows } from '../../../change/test-rows';
import type { Outcome } from '../../../core/operation';
import { aFlag, aList, aText, optional } from '../../../core/parameters';
import { workTreeFor } from '../../../goal/checks/command-folder';
import { acceptedTestOf } from '../../../goal/checks/tests-record';
import { RUNNING } from '../../../goal/common-parameters';
import { noteEditorChange } from '../../../goal/editor-changes';
import { requireCode } from '../../../goal/evidence/code-fingerprints';
import { requireMinted } from '../../../goal/file';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { evidenceFor } from '../../../goal/kind';
import { answerEvents, isAboutChecks, refuseFinished } from '../../../goal/life';
import { planMint } from '../../../goal/minting';
import { type LockedOutcome, topicOperation } from '../../../goal/operation';
import { lacksPerson, WITHOUT_A_PERSON } from '../../../goal/person';
import { loadTopicWithEvidence } from '../../../goal/proof/currency';
import { confirmationEvents, easedVersions } from '../../../goal/proof/eased-by';
import { type CheckRun, decideRun, runChecks } from '../../../goal/proof/run-checks';
import { planLogLines } from '../../../goal/record-changes';
import { requireGoalIn } from '../../../goal/require';
import { Refusal, requireText } from '../../../protocol/refusal';
import type { ReshapeResult } from '../../../protocol/results';
import {
  type ChangedTest,
  type Dispute,
  lacksProgress,
  type TestId,
  testIdOf,
  testInWords,
  TESTS_CHECK,
  type TestsResult,
} from '../../../protocol/tests';
import { count, listed, quote } from '../../../protocol/text';
import { testsIn } from '../review';
import { pinnedGroup } from '../start-report';
import { requireTask } from '../task';

export type Accepted = ReshapeResult & { accepted: TestId[] };

export interface Confirmed {
  version: string;
  /** The versions whose easing is now the person's. */
  confirmed: string[];
}

function requireTests(run: CheckRun): TestsResult {
  const decision = decideRun(run, { stored: true });
  const tests = testsIn(decision);
  if (tests) return tests;
  throw new Refusal(
    [
      `Nothing was accepted, because the tests are not decided: ${decision.checks[0]?.note}.`,
      ...run.warnings,
    ].join(' '),
  );
}

/** A name that is a whole test's, or a whole file's, means that one. Any other is part of a file or a name. */
function testsCalled(changed: readonly ChangedTest[], wanted: string): ChangedTest[] {
  const exact = changed.filter(({ file, name }) =>
    [name, file, testInWords({ file, name })].includes(wanted),
  );
  const matches = exact.length > 0 ? exact : changed.filter((test) => matchesText(test, wanted));
  if (matches.length > 0) return matches;
  throw new Refusal(
    `No changed test is called ${quote(wanted)}. These have changed: ${listed(changed.map(testInWords))}.`,
  );
}

/** There is a change, nothing fails, and no test can speak for it. */
function lacksOnlyATest(tests: TestsResult): boolean {
  const { counts, changes, doubt } = tests;
  return (
    counts.open + counts.broken === 0 && changes !== 'none' && (doubt !== undefined || lacksProgress(tests))
  );
}

function chooseTests({ changed }: TestsResult, wanted: readonly string[] = []): ChangedTest[] {
  if (changed.length === 0) {
    throw new Refusal(
      'There is no changed test to accept. A test that fails as it is now is fixed in the code, or changed first.',
    );
  }
  return wanted.length > 0 ? [...new Set(wanted.flatMap((each) => testsCalled(changed, each)))] : changed;
}

/** A dispute is answered once each changed test that it names is accepted. A question, only by accepting all unnamed. */
function answeredBy(
  goal: Goal,
  { changed }: TestsResult,
  chosen: readonly ChangedTest[],
  isNamed: boolean,
): (dispute: Dispute) => boolean {
  return (dispute) => {
    const { check } = dispute;
    if (check === null) return !isNamed;
    if (!isAboutChecks(dispute, goal, [TESTS_CHECK])) return false;
    if (chosen.length === 0) return true;

    const disputed = check === TESTS_CHECK ? changed : changed.filter((test) => matchesText(test, check));
    return disputed.length > 0 && disputed.every((test) => chosen.includes(test));
  };
}

function withTestSettings(goal: Goal, settings: object): Goal {
  const content = { ...goal.content, tests: { ...objectOf(goal.content.tests), ...settings } };
  return requireGoalIn(new JsonDocument(formatLikePrettier(content)), 'The task');
}

interface Request {
  rationale: string;
  tests?: string[] | undefined;
}

function acceptUntested(topic: GoalFolder, goal: Goal, tests: TestsResult, args: Request): Outcome<Accepted> {
  const minted = planMint(topic, withTestSettings(goal, { untested: true }), {
    ...args,
    answers: answeredBy(goal, tests, [], false),
  });
  const summary = `Accepted the change without a test: ${topic.name} is now ${minted.result.version}, marked as eased.`;
  return {
    ...minted,
    result: { ...minted.result, accepted: [] },
    summary,
    report: [summary, '', 'Decide it with: goalpost prove'],
    warnings: lacksPerson(topic) ? [WITHOUT_A_PERSON] : [],
  };
}

async function acceptChanged(
  topic: GoalFolder,
  goal: Goal,
  tests: TestsResult,
  args: Request,
  { top, code }: { top: string; code: CodeFiles },
): Promise<Outcome<Accepted>> {
  const { workspace, folder } = topic;
  const chosen = chooseTests(tests, args.tests);
  const files = pinsOf(tests.changed_files, code);
  refuseTooMuchToPin(workspace.host, top, files, 'Finish this task, commit, and start another.');
  const pinned = tests.named_files ?? [];
  const pinning = await planPinning({ workspace, top, task: folder }, files, pinned);

  const acceptance: Acceptance = {
    tests: chosen.map(acceptedTestOf),
    files,
    base: (await findBase(workspace, top))?.commit,
    pinned,
  };
  const accepted = [...arrayOf(objectOf(goal.content.tests).accepted), acceptance];
  const minted = planMint(topic, withTestSettings(goal, { accepted }), {
    ...args,
    answers: answeredBy(goal, tests, chosen, Boolean(args.tests?.length)),
  });

  const summary = `Accepted ${count(chosen.length, 'changed test')}: ${topic.name} is now ${minted.result.version}, marked as eased.`;
  return {
    absorbs: minted.absorbs,
    afterCommit() {
      minted.afterCommit?.();
      pinning.keepPrivateFiles();
    },
    result: { ...minted.result, accepted: chosen.map(testIdOf) },
    summary,
    screen: {
      headline: summary,
      groups: [
        { label: 'Accepted', rows: changedTestRows(top, chosen) },
        pinnedGroup(tests.changed_files, pinned),
      ],
      steps: ['Decide it with: goalpost prove'],
    },
    warnings: lacksPerson(topic) ? [WITHOUT_A_PERSON] : [],
    changes: [...pinning.changes, ...(minted.changes ?? [])],
  };
}

/** The person agrees to what was eased without them. No version is minted. */
function confirmEasings(topic: GoalFolder, goal: Goal): Outcome<Confirmed> {
  if (requireMinted(topic).id !== goal.id) {
    throw new Refusal('The task has just changed. Look again.', 'changed');
  }
  const eased = easedVersions(topic).filter(({ by }) => by !== 'person');
  const confirmations = confirmationEvents(topic);
  const checks = confirmations.flatMap((entry) => (entry.event === 'eased' ? [entry.check] : []));
  const answers = answerEvents(topic, goal.id, (dispute) => isAboutChecks(dispute, goal, checks));
  const summary = `Confirmed what was eased without you: ${topic.name} stays ${goal.id}.`;
  return {
    result: { version: goal.id, confirmed: eased.map(({ version }) => version) },
    summary,
    report: [summary, ...eased.flatMap(({ changed }) => changed.map((line) => `  ${line}`))],
    changes: planLogLines(topic, [...confirmations, ...answers]),
    afterCommit: () => noteEditorChange(topic, { version: goal.id }),
  };
}

export const accept = topicOperation({
  summary:
    "take a task's changed tests as they now are, or a change that no test can show, in a version marked as eased; or confirm what was eased without a person",
  command: { name: 'accept', example: 'tax --rationale "The rate fell in March"' },
  scope: 'writes topic last',
  records: true,
  parameters: {
    tests: optional(
      aList("a test's name or file, or part of one; by default every changed test", '[tests...]', {
        mayBePath: true,
      }),
    ),
    rationale: aText('why the change is right', '--rationale <text>'),
    ...RUNNING,
    expected: optional(aText('refuse unless this is the current version')),
    onlyTests: aFlag('never take it for a confirmation of what an agent eased'),
    shown: optional(aText('refuse unless this is still the fingerprint of the code')),
  },
  async prepare(topic, args, controls): Promise<LockedOutcome<Accepted | Confirmed | undefined>> {
    const goal = requireMinted(topic);
    requireTask(topic, goal);
    refuseFinished(topic);
    requireText(args.rationale, 'The rationale');
    if (args.expected !== undefined && args.expected !== goal.id) {
      throw new Refusal('The task has just changed. Look again.', 'changed');
    }

    const mayConfirm = !lacksPerson(topic) && !args.onlyTests && !args.tests?.length;
    if (mayConfirm && confirmationEvents(topic).length > 0) {
      const underLock = async ({ workspace, folder }: GoalFolder): Promise<Outcome<Confirmed>> =>
        confirmEasings(await loadTopicWithEvidence(workspace, folder), goal);
      return { result: undefined, underLock };
    }

    const run = await runChecks(topic, goal, { ...args, only: [TESTS_CHECK], reuse: true }, controls);
    requireTests(run);

    const underLock = async (locked: GoalFolder): Promise<Outcome<Accepted>> => {
      const { workspace } = locked;
      const top = workTreeFor(locked) ?? locked.folder;
      const code = await requireCode(workspace, top);
      const evidence = evidenceFor(locked, goal);
      await evidence.observe();
      const isAsShown = args.shown === undefined || args.shown === evidence.fingerprint().value;
      if (requireMinted(locked).id !== goal.id || !isAsShown) {
        throw new Refusal(
          'The task or its tests have just changed, so nothing was accepted. Look again.',
          'changed',
        );
      }

      const tests = requireTests({ ...run, topic: locked });
      return lacksOnlyATest(tests) && !args.tests?.length
        ? acceptUntested(locked, goal, tests, args)
        : acceptChanged(locked, goal, tests, args, { top, code });
    };
    return { result: undefined, underLock };
  },
});
