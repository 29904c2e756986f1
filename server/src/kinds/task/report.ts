// A task's report, with what needs a decision first.
import { join } from 'node:path';
import {
  changedTestRows,
  editGroups,
  resultGroups,
  settingsGroup,
  suiteInWords,
  testGroup,
} from '../../change/test-rows';
import { workTreeFor } from '../../goal/checks/command-folder';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { evidenceFor } from '../../goal/kind';
import { proofOf } from '../../goal/proof/currency';
import { checkRow, disputeInWords, fileChangeInWords } from '../../goal/reports/checks';
import type { CheckState, Decision, Proof } from '../../protocol/proof';
import { type Action, type Group, onlyIf, type Report, type Row, rowsOf } from '../../protocol/report';
import { isWorkable } from '../../protocol/steps';
import {
  type EasedVersion,
  HEADLINE_STATUSES,
  type TaskReview,
  type TestFileChange,
} from '../../protocol/task-review';
import { lacksProgress } from '../../protocol/tests';
import { count, listed, quote, shorten } from '../../protocol/text';
import { taskReviewOf } from './review';
import { stepAdvice, stepGroups } from './steps/rows';

export const UNRECORDED = 'not recorded';

function easedRow({ version, rationale, changed, by }: EasedVersion): Row {
  const who = { person: '', agent: ' without a person', unknown: ', and the log does not say by whom' }[by];
  const what = changed.map((line) => shorten(line, 120));
  const why = rationale === null ? '' : `; ${quote(rationale)}`;

  // A person who is asked to confirm it must see all of it.
  const details = by !== 'person' && what.length > 2 ? what.slice(2) : [];
  return { text: `in ${version}${who}: ${listed(what, 2)}${why}`, details };
}

/** A finished task still tells of these, and asks nothing. */
function decisionGroups(top: string, review: TaskReview, shown: string | undefined): Group[] {
  const { tests, disputes, eased, draft_of: base, finished, version } = review;
  const changed = changedTestRows(top, tests?.changed ?? [], (edit) => {
    const given = { ...edit, shown };
    return [
      ...onlyIf(edit.file, { title: 'Compare', command: 'compareTest', given }),
      { title: 'Accept', command: 'acceptTest', given, isPrimary: true },
      ...onlyIf(edit.file, { title: 'Put Back', command: 'putBackTest', given }),
    ];
  });
  const acceptUntested = { title: 'Accept Without a Test', command: 'acceptTest', given: { shown } };
  const hasNoTest = tests !== null && lacksProgress(tests) && tests.changes !== 'none';
  const confirm = { title: 'Confirm', command: 'confirmEasing', given: { version }, isPrimary: true };
  const answers = (id: string): Action[] => [
    { title: 'Edit the Goal', command: 'editGoal', given: { id } },
    { title: 'Dismiss', command: 'dismissDisputes', given: { id } },
  ];
  const edited = {
    text: `goal.json has an edit of ${base} that is ${UNRECORDED}`,
    actions: [
      { title: 'Reshape', command: 'reshape' },
      { title: 'Restore', command: 'restore' },
    ],
  };
  const acceptAll = { title: `Accept All ${tests?.changed.length}`, command: 'acceptTest', given: { shown } };

  const groups: Group[] = [
    {
      label: 'Changed test',
      rows: changed,
      isOpenWork: true,
      actions: onlyIf(changed.length > 1, acceptAll),
    },
    { label: 'In doubt', rows: rowsOf([tests?.doubt]), actions: [acceptUntested] },
    {
      label: 'Disputed',
      rows: disputes.map((each) => ({ text: disputeInWords(each), actions: answers(each.id) })),
      actions: onlyIf(hasNoTest, acceptUntested),
    },
    // An edit of the plan's file leaves goal.json as it was, and has a row of its own.
    { label: 'Edited', rows: base === null || base === version ? [] : [edited] },
    {
      label: 'Eased',
      rows: eased
        .filter(({ by }) => by !== 'person')
        .map((each) => ({ ...easedRow(each), actions: [confirm] })),
    },
  ];
  return groups.map((group) =>
    finished
      ? { ...group, actions: [], rows: group.rows.map((row) => ({ ...row, actions: [] })) }
      : { ...group, fit: 'shortened', isDecision: true },
  );
}

function undecidedGroups(top: string, { checks: [check], targets, finished }: TaskReview): Group[] {
  return [
    { label: 'Tests', rows: [{ text: check?.note ?? '', status: 'unknown', output: check?.output }] },
    testGroup('Target', top, finished ? [] : targets),
  ];
}

function otherCheckRow(check: CheckState, isOpen: boolean): Row {
  const { id, kind } = check;
  const action =
    kind === 'judged'
      ? { title: 'Judge', command: 'judge', given: { check: id } }
      : { title: 'Run', command: 'runChecks', given: { only: [id] } };
  return { ...checkRow(check), actions: onlyIf(isOpen, action) };
}

function compareWithStart(file: string): Action {
  return { title: 'Compare', command: 'compareTest', given: { file } };
}

/** `testFiles` is against a merge base, where there is one. */
function fileGroups(
  top: string,
  { tests }: TaskReview,
  testFiles: readonly TestFileChange[] | undefined,
): [Group, Group] {
  const earlier = (testFiles ?? [])
    .filter(({ how, before_task: isEarlier }) => isEarlier && (how === 'changed' || how === 'removed'))
    .map(({ path, how }) => `${path} was ${how} before the task began`);
  const sinceStart = (tests?.changed_files ?? []).map((file) => ({
    link: { text: file, path: join(top, file) },
    text: '',
    actions: [compareWithStart(file)],
  }));

  return [
    { label: 'Before it', rows: rowsOf(earlier), fit: 'shortened' },
    {
      label: 'Test files',
      rows: testFiles ? rowsOf(testFiles.map(fileChangeInWords)) : sinceStart,
      fit: 'inline',
    },
  ];
}

function goalRow(review: TaskReview): Row {
  const { versions, refactor, finished, draft_of: base } = review;
  const parts = [
    versions > 1 && `changed ${count(versions - 1, 'time')} since it began`,
    versions <= 1 && base === null && 'unchanged since it began',
    refactor && 'a refactoring, so nothing need be fixed',
    finished && `finished as ${finished}${review.abandoned_without_person ? ', without a person' : ''}`,
  ];
  return { text: parts.filter(Boolean).join('; ') || 'see `goalpost diff`' };
}

function standingOf({ version, verdict, headline, is_current: isCurrent }: TaskReview): string {
  if (headline === 'FINISHED') return `${version}, ${verdict} on the code that it ended with`;
  if (!isCurrent) return version;
  return `${version}, ${headline === 'NEEDS YOU' ? `${verdict} ` : ''}on this exact code`;
}

function nextStepsOf(review: TaskReview): string[] {
  const {
    tests,
    disputes,
    eased,
    checks,
    draft_of: base,
    finished,
    headline,
    is_current: isCurrent,
  } = review;
  if (finished) return [];
  const toJudge = checks.find(({ kind, status }) => kind === 'judged' && status === 'unknown');
  const steps = [
    tests &&
      tests.changed.length > 0 &&
      'If the change is right, accept it with: goalpost accept --rationale "…"',
    tests?.doubt !== undefined &&
      'If the change is right all the same, accept it with: goalpost accept --rationale "…"',
    eased.some(({ by }) => by !== 'person') &&
      'If you agree with how it was eased, confirm that with: goalpost accept --rationale "…"',
    disputes.length > 0 &&
      'Answer the dispute with goalpost accept, goalpost reshape, or goalpost dispute --dismiss',
    base !== null &&
      `Record the edit with goalpost reshape --rationale "…", or undo it${base === review.version ? '' : ' with goalpost restore'}`,
    toJudge && `Judge it with: goalpost judge ${toJudge.id} --met --basis "…"`,
    !isCurrent && 'Decide it with: goalpost prove',
    ...stepAdvice(review),
    headline === 'NOT MET' && isCurrent && !review.steps && 'When the work is done: goalpost prove',
  ];
  return steps.filter((step) => typeof step === 'string');
}

function actionsOf(
  { finished, headline, verdict, version, steps }: TaskReview,
  receipt: Proof | null,
): Action[] {
  const showReceipt = onlyIf(receipt, { title: 'Show Receipt', command: 'showReceipt', given: { version } });
  if (finished) {
    return [{ title: 'Start Another Task', command: 'startTask', isPrimary: true }, ...showReceipt];
  }

  const isProved = receipt?.verdict === 'met' && receipt.current === true;
  return [
    { title: 'Run Tests', command: 'runChecks', isPrimary: verdict !== 'met' && headline !== 'NEEDS YOU' },
    { title: 'Prove', command: 'prove', isPrimary: headline === 'MET' && !isProved },
    ...onlyIf(steps?.some(isWorkable), { title: 'Update', command: 'updateTask' }),
    { title: 'Finish', command: 'finishTask', isPrimary: headline === 'MET' && isProved },
    ...showReceipt,
  ];
}

export function taskReport(
  topic: GoalFolder,
  goal: Goal,
  decision: Decision,
  testFiles?: readonly TestFileChange[],
): Report {
  const review = taskReviewOf(topic, goal, decision);
  const { headline, tests, checks, eased, finished } = review;
  const top = workTreeFor(topic) ?? topic.folder;
  const [earlierFiles, files] = fileGroups(top, review, testFiles);

  return {
    headline,
    status: HEADLINE_STATUSES[headline],
    title: review.statement,
    standing: { text: standingOf(review), path: topic.paths.goal },
    groups: [
      // Whoever is about to accept a test must see this first.
      settingsGroup(tests),
      ...decisionGroups(top, review, evidenceFor(topic, goal).fingerprint().value),
      ...stepGroups(topic, goal, review, testFiles !== undefined),
      { label: 'Eased', rows: eased.filter(({ by }) => by === 'person').map(easedRow) },
      ...(tests ? editGroups(top, tests, compareWithStart) : []),
      earlierFiles,
      ...(tests ? resultGroups(top, tests, 'the starting code') : undecidedGroups(top, review)),
      {
        label: 'Check',
        rows: checks
          .slice(1)
          .filter(({ steps }) => !steps)
          .map((check) => otherCheckRow(check, !finished)),
      },
      {
        label: 'Suite',
        rows: tests ? [{ text: suiteInWords(review, tests), output: checks[0]?.output }] : [],
      },
      files,
      { label: 'Goal', rows: [goalRow(review)] },
    ],
    actions: actionsOf(review, proofOf(topic, goal.id)),
    steps: nextStepsOf(review),
  };
}
