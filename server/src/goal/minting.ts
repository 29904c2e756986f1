// Mints a version, for the operations that do: the checks on a draft, and the records that it gets.
import { planWrite } from '../base/write/changes';
import { problemsOf, refuseErrors } from '../core/diagnose';
import type { Outcome } from '../core/operation';
import { section, sentences } from '../core/sections';
import { isoDay } from '../protocol/dates';
import { easingInWords } from '../protocol/proof';
import { Refusal, requireText } from '../protocol/refusal';
import type { ReshapeResult } from '../protocol/results';
import { stepChangesInWords } from '../protocol/steps';
import type { Dispute } from '../protocol/tests';
import { differences } from './difference';
import { baseFor } from './draft';
import { noteEditorChange } from './editor-changes';
import { goalFileOf } from './file';
import { emptyStatus, type MemberChoices, withoutFindings } from './findings';
import { type Goal, type Step, withDeclaredVersion } from './goal';
import type { GoalFolder } from './goal-folder';
import { sameStep } from './history';
import { findingsIn, kindOf } from './kind';
import { answerEvents, isAboutChecks, refuseFinished } from './life';
import type { LogEvent } from './log';
import { lacksPerson, WITHOUT_A_PERSON } from './person';
import { checkChangesOf } from './proof/easing';
import { easedEventsBy, easingsBetween, isNoEasing, openChecks } from './proof/easing-history';
import { planSnapshot } from './record-changes';
import { stepOf } from './records';
import { openChecksSection, unreadableWarnings } from './reports/checks';
import { requireGoalIn } from './require';
import { contentOf, lostInWords } from './versions';

/** What a reshape may ask for beside the new content. */
interface Asked extends MemberChoices {
  rationale?: string | undefined;

  alias?: string | undefined;
  allowLostBase?: boolean | undefined;

  agent?: boolean | undefined;
  /** Which disputes it answers, if not every question and those about a check that it changes. */
  answers?: (dispute: Dispute) => boolean;
}

function stepFor(topic: GoalFolder, draft: Goal, base: string, old: Goal | undefined, args: Asked): Step {
  const rationale = requireText(args.preview ? 'Preview' : args.rationale, 'The rationale');
  const recorded = topic.lineage.currentStep;
  // A reshape that was cut off is finished as it was recorded.
  if (recorded?.version === draft.id && recorded.revision) return recorded;
  const changed = old ? differences(old, draft) : [`unknown: the content of ${base} was lost`];
  const alias = args.alias?.trim();
  return {
    version: draft.id,
    supersedes: base,
    revision: { rationale, changed, date: isoDay(topic.workspace.now()), ...(alias ? { alias } : {}) },
  };
}

/** The new step, after the old one if goal.json is all that tells of it. A second run adds neither again. */
function eventsFor(
  topic: GoalFolder,
  step: Step,
  base: string,
  old: Goal | undefined,
  draft: Goal,
  args: Asked,
): LogEvent[] {
  const logged = topic.log.events.filter((entry) => entry.event === 'minted');
  if (step === topic.lineage.currentStep && logged.some((entry) => sameStep(entry, step))) return [];
  const before = topic.lineage.step(base);
  const told =
    !before?.revision ||
    logged.some((entry) => sameStep(entry, before)) ||
    sameStep(stepOf(base, topic.snapshots.get(base)?.goal ?? old), before);
  const minted = [...(told ? [] : [before]), step].map((entry): LogEvent => ({ event: 'minted', ...entry }));
  const isAgent = args.agent === true || lacksPerson(topic, old ?? draft);
  const eased = old ? easedEventsBy(topic, old, draft, isAgent) : [];

  const changed = old ? checkChangesOf(old, draft).map(({ id }) => id) : [];
  const isAnswered =
    args.answers ?? ((dispute) => dispute.check === null || isAboutChecks(dispute, old ?? draft, changed));
  return [...minted, ...eased, ...(isAgent ? [] : answerEvents(topic, draft.id, isAnswered))];
}

function requireBase(topic: GoalFolder, draft: Goal): string {
  const base = baseFor(topic, draft);
  if (base !== undefined) return base;
  throw new Refusal(
    `No change: the goal is still ${draft.id}. Edit it first; key order, white space and the stamp do not count.`,
  );
}

function refuseLostBase(topic: GoalFolder, base: string, args: Asked): void {
  if (contentOf(topic, base) || args.allowLostBase) return;
  throw new Refusal(
    `${lostInWords(topic, base)} To mint without it, allow a lost base (--allow-lost-base).`,
    'lost-base',
  );
}

function rationaleWarnings({ revision }: Step, args: Asked): string[] {
  if (args.preview || revision?.rationale === args.rationale?.trim()) return [];
  return [`This finishes a reshape that was cut off, so its rationale stands: ${revision?.rationale}`];
}

export function planMint(topic: GoalFolder, draft: Goal, args: Asked): Outcome<ReshapeResult> {
  const { workspace, paths } = topic;
  refuseFinished(topic);
  const base = requireBase(topic, draft);
  const findings = findingsIn(topic);
  findings?.require(topic.recorded);
  const old = contentOf(topic, base);

  const step = stepFor(topic, draft, base, old, args);
  const stamped = requireGoalIn(withDeclaredVersion(draft.document, step), 'The goal');
  const context = goalFileOf(workspace, paths.goal, stamped.document);
  refuseErrors(context, 'The goal is not valid');
  const minted = kindOf(topic, stamped).layOut?.(stamped) ?? stamped;
  refuseLostBase(topic, base, args);

  const events = eventsFor(topic, step, base, old, draft, args);
  const members = findings?.planMint(draft, base, events, args) ?? {
    ...withoutFindings(topic, draft.id, events),
    fields: { ...emptyStatus(draft.id), dropped: [] },
  };
  const easings = old ? easingsBetween(topic, old, draft) : [];
  const open = openChecks(topic, draft);
  const changed = step.revision?.changed ?? [];
  const compared = old && kindOf(topic, draft).steps?.compare(topic, old, draft);
  const counts = compared ? [stepChangesInWords(compared.steps)] : members.counts;

  return {
    result: {
      ...members.fields,
      supersedes: base,
      changed,
      eased: easings.map(({ id }) => id),
      easings,
      open_checks: open.map(({ id }) => id),
      ...(compared && { steps: compared.steps }),
    },
    summary: sentences(`Reshaped: ${topic.name} is now ${draft.id}`, ...counts),
    report: [
      `${topic.name}: ${base} → ${draft.id}`,
      ...counts,
      ...(compared?.sections ?? []),
      ...section('Changed', changed),
      ...(compared ? [] : openChecksSection(open)),
      ...members.sections,
    ],
    warnings: [
      ...easings.map(easingInWords),
      ...(kindOf(topic, draft).needsPerson &&
      events.some((entry) => entry.event === 'eased' && entry.agent && !isNoEasing(entry))
        ? [WITHOUT_A_PERSON]
        : []),
      ...rationaleWarnings(step, args),
      ...problemsOf(context, 'warning').map(({ code, message }) => `${message} (${code})`),
      ...members.warnings,
      ...unreadableWarnings(topic),
    ],
    // goal.json goes last: until it does, a second run finishes the work.
    changes: [
      ...(old ? planSnapshot(topic, old) : []),
      ...planSnapshot(topic, minted),
      ...members.changes,
      ...planWrite(paths.goal, topic.savedText, minted.document.source),
    ],
    absorbs: paths.goal,
    afterCommit: () => noteEditorChange(topic, { version: draft.id }),
  };
}
