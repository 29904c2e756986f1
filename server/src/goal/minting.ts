// Mints a version, for the operations that do: the checks on a draft, and the records that it gets.
import { JsonDocument } from '../base/json/document';
import { formatLikePrettier } from '../base/json/prettier';
import { planWrite } from '../base/write/changes';
import { problemsOf } from '../core/diagnose';
import type { Outcome } from '../core/operation';
import { section, sentences } from '../core/sections';
import { ruleContextOf } from '../engine/contexts';
import type { Corpus, Selection } from '../kinds/research/corpus';
import {
  exclusionOf,
  withExclusions,
  withoutExclusions,
  type Exclusions,
} from '../kinds/research/exclusions';
import { outdatedHarnessFiles } from '../kinds/research/harness';
import { exclusionsOfText, membershipOf } from '../kinds/research/membership';
import {
  countsLines,
  deltaSections,
  excludedSection,
  unreadableWarnings,
} from '../kinds/research/membership-text';
import { planMembershipRecords } from '../kinds/research/recording';
import { requireCorpus, requireFinding } from '../kinds/research/require';
import { rowOf, statusOf, titleIn } from '../kinds/research/rows';
import type { Topic } from '../kinds/research/topic';
import { isoDay } from '../protocol/dates';
import { easingInWords } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { requireText } from '../protocol/require-text';
import { isMember, type FindingRow, type ReshapeResult } from '../protocol/results';
import { differences } from './difference';
import { baseFor } from './draft';
import { noteEditorChange } from './editor-changes';
import { readGoal, taskOf, withDeclaredVersion, type Goal, type Step } from './goal';
import { sameStep } from './history';
import { answerEvents, refuseFinished } from './life';
import type { LogEvent } from './log';
import { easedEventsBy, easingsBetween, openChecks } from './proof/easing-history';
import { planSnapshot } from './record-changes';
import { stepOf } from './records';
import { openChecksSection } from './reports/checks';
import { requireCurrent, requireGoalIn } from './require';
import { refuseErrors } from './require-valid';
import { contentOf, lostInWords } from './versions';

/** What a reshape may ask for beside the new content. */
interface Asked {
  rationale?: string | undefined;
  exclude?: string[] | undefined;
  include?: string[] | undefined;
  alias?: string | undefined;
  allowLostBase?: boolean | undefined;
  preview?: boolean | undefined;
  agent?: boolean | undefined;
}

function stepFor(topic: Topic, draft: Goal, base: string, old: Goal | undefined, args: Asked): Step {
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
  topic: Topic,
  step: Step,
  base: string,
  old: Goal | undefined,
  draft: Goal,
  isAgent: boolean,
): LogEvent[] {
  const logged = topic.log.events.filter((entry) => entry.event === 'minted');
  if (step === topic.lineage.currentStep && logged.some((entry) => sameStep(entry, step))) return [];
  const before = topic.lineage.step(base);
  const told =
    !before?.revision ||
    logged.some((entry) => sameStep(entry, before)) ||
    sameStep(stepOf(base, topic.snapshots.get(base)?.goal ?? old), before);
  const minted = [...(told ? [] : [before]), step].map((entry): LogEvent => ({ event: 'minted', ...entry }));
  const eased = old ? easedEventsBy(topic, old, draft, isAgent) : [];
  return [...minted, ...eased, ...(isAgent ? [] : answerEvents(topic, draft.id))];
}

function previewRows(topic: Topic, corpus: Corpus, selection: Selection, dropped: Set<string>): FindingRow[] {
  return corpus.findings.flatMap((finding) => {
    const row = rowOf(corpus, finding, topic.pathOf(finding), corpus.statusOf(finding, selection));
    if (row.standing !== 'excluded') return isMember(row.standing) || dropped.has(finding.id) ? [row] : [];
    const carried = exclusionOf(topic, requireCurrent(topic), finding.id);
    return [
      {
        ...row,
        note: carried
          ? (carried.reason ?? 'exclusion carried forward')
          : 'excluded when this version was last current',
      },
    ];
  });
}

function requireBase(topic: Topic, draft: Goal): string {
  const base = baseFor(topic, draft);
  if (base !== undefined) return base;
  throw new Refusal(
    `No change: the goal is still ${draft.id}. Edit it first; key order, white space and the stamp do not count.`,
  );
}

function refuseLostBase(topic: Topic, base: string, args: Asked): void {
  if (contentOf(topic, base) || args.allowLostBase) return;
  throw new Refusal(
    `${lostInWords(topic, base)} To mint without it, allow a lost base (--allow-lost-base).`,
    'lost-base',
  );
}

/** Those that the draft carries, with the ones that were asked for added and lifted. */
function exclusionsFor(topic: Topic, draft: Goal, { exclude = [], include = [] }: Asked): Exclusions {
  const added = exclude.map((name) => [requireFinding(topic, name).id, undefined] as const);
  return withoutExclusions(topic, withExclusions(topic, exclusionsOfText(topic, draft), added), include);
}

function rationaleWarnings({ revision }: Step, args: Asked): string[] {
  if (args.preview || revision?.rationale === args.rationale?.trim()) return [];
  return [`This finishes a reshape that was cut off, so its rationale stands: ${revision?.rationale}`];
}

/** A task's files are laid out as Prettier would, so that they pass the project's own checks. */
function asStored(goal: Goal): Goal {
  const laidOut = taskOf(goal) && readGoal(new JsonDocument(formatLikePrettier(goal.content)));
  return laidOut?.id === goal.id ? laidOut : goal;
}

export function planMint(topic: Topic, draft: Goal, args: Asked): Outcome<ReshapeResult> {
  const { workspace, paths } = topic;
  refuseFinished(topic);
  const base = requireBase(topic, draft);
  const corpus = requireCorpus(topic, topic.recorded);
  const old = contentOf(topic, base);

  const step = stepFor(topic, draft, base, old, args);
  const stamped = requireGoalIn(withDeclaredVersion(draft.document, step), 'The goal');
  const context = ruleContextOf(workspace, paths.goal, stamped.document, 'goal');
  refuseErrors(context, 'The goal is not valid');
  const minted = asStored(stamped);
  refuseLostBase(topic, base, args);

  const exclusions = exclusionsFor(topic, draft, args);
  const events = eventsFor(
    topic,
    step,
    base,
    old,
    draft,
    args.agent === true || workspace.host.isUnderAgent(),
  );
  const { membership, ...record } = planMembershipRecords(topic, { goal: draft, exclusions, events });
  const easings = old ? easingsBetween(topic, old, draft) : [];
  const open = openChecks(topic, draft);
  const dropped = corpus.without(
    membershipOf(topic, corpus, base)?.membership.members ?? [],
    membership.members,
  );
  const selection = { dimensions: draft.dimensions, excluded: membership.excluded };
  const result: ReshapeResult = {
    ...statusOf(topic, draft.id, membership),
    supersedes: base,
    dropped,
    changed: step.revision?.changed ?? [],
    eased: easings.map(({ id }) => id),
    easings,
    open_checks: open.map(({ id }) => id),
    ...(args.preview && { rows: previewRows(topic, corpus, selection, new Set(dropped)) }),
  };

  const counts = countsLines(membership).map((line) => `${line}; ${dropped.length} drop`);
  return {
    result,
    summary: sentences(`Reshaped: ${topic.name} is now ${draft.id}`, ...counts),
    report: [
      `${topic.name}: ${base} → ${draft.id}`,
      ...counts,
      ...section('Changed', result.changed),
      ...openChecksSection(open),
      ...deltaSections(corpus, membership),
      ...section('Dropped from this version, and kept on disk', dropped, titleIn(topic)),
      ...excludedSection(topic, exclusions),
    ],
    warnings: [
      ...easings.map(easingInWords),
      ...rationaleWarnings(step, args),
      ...problemsOf(context, 'warning').map(({ code, message }) => `${message} (${code})`),
      ...record.warnings,
      ...(args.preview ? [] : outdatedHarnessFiles(topic)),
      ...unreadableWarnings(topic, result),
    ],
    // goal.json goes last: until it does, a second run finishes the work.
    changes: [
      ...(old ? planSnapshot(topic, old) : []),
      ...planSnapshot(topic, minted),
      ...record.changes,
      ...planWrite(paths.goal, topic.savedText, minted.document.source),
    ],
    absorbs: paths.goal,
    afterCommit: () => noteEditorChange(topic, { version: draft.id }),
  };
}
