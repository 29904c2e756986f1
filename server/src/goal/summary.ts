// A topic's history and present state, as lists, views and pages show them.
import type { Decision } from '../protocol/proof';
import type { Counts, GoalHeading, LogEntry, TopicSummary } from '../protocol/results';
import { readGoal, statementOf, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { checksOf, findingsIn, kindOf } from './kind';
import { finishOf, openDisputes } from './life';
import { isVerdictCurrent, proofOf } from './proof/currency';
import { easingsOfStep, openChecks } from './proof/easing-history';
import { lastKnown } from './proof/verdict';
import { unfinishedRun } from './run-record';
import { contentOf, stateOfGoal } from './versions';

const NO_COUNTS: Counts = {
  members: 0,
  carry: 0,
  stale: 0,
  excluded: 0,
  gap: [],
  archived: 0,
  recorded: false,
};

export function entriesOf(topic: GoalFolder): LogEntry[] {
  const { lineage } = topic;
  return topic.derive('entries', () => {
    return lineage.steps.map((step) => ({
      ...step,
      current: step === lineage.currentStep,
      retired: lineage.isRetired(step.version),
      forked: lineage.isFork(step) && !lineage.mergeParents(step.version),
      parents: lineage.mergeParents(step.version) ?? [step.supersedes ?? []].flat(),
      proof: proofOf(topic, step.version),
      eased: easingsOfStep(topic, step),
      path: topic.fileOfVersion(step.version)?.path ?? null,
    }));
  });
}

export function headingOf(
  topic: GoalFolder,
  goal: Goal | undefined,
  decision: Decision | undefined,
): GoalHeading {
  return {
    kind: kindOf(topic, goal).name,
    statement: statementOf(goal),
    current: decision ? isVerdictCurrent(topic, decision) : null,
    finished: finishOf(topic)?.as ?? null,
    disputes: openDisputes(topic),
  };
}

function summaryOf(topic: GoalFolder, seen: Goal | undefined): TopicSummary {
  const { lineage, folder, name, workspace } = topic;
  const version = lineage.current ?? null;
  const current = version === null ? undefined : contentOf(topic, version);
  const findings = findingsIn(topic);
  const countsOf = (each: string): Counts | undefined => (findings ? findings.counts(each) : NO_COUNTS);
  const counts = version === null ? undefined : countsOf(version);
  const decision = current && lastKnown(topic, current);
  const lines = seen
    ? checksOf(seen).map(({ path }) => seen.document.position(seen.document.span([...path, 'id']).start).line)
    : [];
  return {
    topic: folder,
    name,
    version,
    ...headingOf(topic, current, decision),
    verdict: decision?.verdict ?? 'unknown',
    state: stateOfGoal(topic, seen),

    checks: (seen ? lastKnown(topic, seen).checks : []).map((check, at) => ({
      ...check,
      findings: undefined,
      line: lines[at] ?? 0,
    })),
    stale: counts?.stale ?? 0,
    gap_dimensions: counts?.gap ?? [],
    open_checks: current ? openChecks(topic, current).map(({ id }) => id) : [],
    unfinished_run: unfinishedRun(workspace, folder) !== undefined,
    damaged_snapshots: [...topic.snapshots.keys()].filter((named) => !topic.hasSnapshot(named)),
    set_aside: findings?.setAside() ?? { falsified: 0, archived: 0 },
    versions: entriesOf(topic).map((entry) => ({ ...entry, counts: countsOf(entry.version) })),
  };
}

export function topicSummary(topic: GoalFolder): TopicSummary {
  const typed = topic.workspace.files.unsaved(topic.paths.goal);
  return typed
    ? summaryOf(topic, readGoal(typed) ?? topic.saved)
    : topic.derive('summary', () => summaryOf(topic, topic.saved));
}
