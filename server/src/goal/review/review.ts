// What has happened to a topic since a commit: its versions, findings, judgements and receipts.
import { basename } from 'node:path';
import type { CheckChange, CheckStatus, Decision } from '../../protocol/proof';
import { noFindingChanges, type FindingChanges } from '../findings';
import { checkTextOf, type Goal, type Step } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { baseOfDraft } from '../goal-state';
import { linkOf } from '../history';
import { checksOf, findingsIn, type TopicPair } from '../kind';
import { checkChangesOf } from '../proof/easing';
import { easedByMerge, easingsBetween, easingsOfMerge, mergeParentsOf } from '../proof/easing-history';
import { receiptFault, receiptsOf } from '../proof/receipts';
import { lastKnown } from '../proof/verdict';
import { contentOf } from '../versions';

export interface TopicReview {
  topic: string;
  name: string;
  before: { version: string; verdict: CheckStatus; met: number; checks: number } | null;
  after: TopicReview['before'];
  /** Oldest first. In each, the eased checks come first; `unmet` marks one that was not met when it was eased. */
  versions: (Step & { draft: boolean; checks: (CheckChange & { unmet: boolean })[] })[];
  findings: FindingChanges;
  judged: { check: string; met: boolean; by: string; agent: boolean; basis: string }[];
  receipts: { version: string; verdict: CheckStatus; at: string }[];
}

export function tallyOf({ version, verdict, checks }: Decision): TopicReview['before'] {
  return {
    version,
    verdict,
    met: checks.filter(({ status }) => status === 'met').length,
    checks: checks.length,
  };
}

function verdictIn(topic: GoalFolder | undefined): TopicReview['before'] {
  return topic?.saved ? tallyOf(lastKnown(topic, topic.saved)) : null;
}

/** The steps that the earlier topic lacks. A step may be taken twice, so each of its own accounts for one. */
function addedSteps({ then, now }: TopicPair): Step[] {
  const unmatched = (then?.lineage.steps ?? []).map(linkOf);
  return now.lineage.steps.filter((step) => {
    const at = unmatched.indexOf(linkOf(step));
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

/** The earlier commit's version, where the current one took its place in a merge that nobody recorded. */
function passedOver({ then, now }: TopicPair, step: Step): Goal[] {
  const { lineage } = now;
  const earlier = then?.lineage.current;
  const isPassedOver =
    earlier !== undefined &&
    step === lineage.currentStep &&
    earlier !== step.version &&
    lineage.hasOpenFork &&
    lineage.successors(earlier).length === 0;

  return isPassedOver ? [contentOf(now, earlier) ?? []].flat() : [];
}

/** The eased come first, and of those the ones that were not met. */
function checkChangesIn({ then, now }: TopicPair, step: Step): TopicReview['versions'][number]['checks'] {
  // A goal with no records that was edited freely still replaces what the commit had.
  const from = step.supersedes ?? then?.lineage.current;
  const before = from ? (contentOf(now, from) ?? (then && contentOf(then, from))) : undefined;
  const after = contentOf(now, step.version);
  if (!after) return [];
  if (!before) {
    return checksOf(after).map((check) => ({
      id: check.id,
      before: null,
      after: checkTextOf(check),
      eased: false,
      unmet: false,
    }));
  }

  // A merge may ease what the other parent asked, which says more than a change from its own predecessor.
  const parents = [...mergeParentsOf(now, step.version), ...passedOver({ then, now }, step)];
  const ofMerge = easedByMerge(now, parents, after).map(({ id, before: was, after: is }) => ({
    id,
    before: was,
    after: is,
    eased: true,
  }));
  const own = checkChangesOf(before, after).filter((change) => !ofMerge.some(({ id }) => id === change.id));
  const easings = [...easingsBetween(now, before, after), ...easingsOfMerge(now, parents, after)];
  const unmet = new Set(easings.map(({ id }) => id));

  return [...ofMerge, ...own]
    .map((change) => ({ ...change, unmet: unmet.has(change.id) }))
    .sort((a, b) => Number(b.unmet) - Number(a.unmet) || Number(b.eased) - Number(a.eased));
}

function versionsSince(pair: TopicPair): TopicReview['versions'] {
  const { saved, lineage } = pair.now;
  const base = saved && baseOfDraft(lineage, saved);
  const draft = saved && base ? { version: saved.id, supersedes: base, revision: null } : undefined;
  const steps = [...addedSteps(pair), ...(draft ? [draft] : [])];
  return steps.map((step) => ({ ...step, draft: step === draft, checks: checkChangesIn(pair, step) }));
}

export function reviewOf(pair: TopicPair): TopicReview {
  const { then, now } = pair;
  const old = new Set([
    ...(then?.log.events ?? []).map((entry) => JSON.stringify(entry)),
    ...(then ? receiptsOf(then) : []).map(({ path }) => basename(path)),
  ]);
  return {
    topic: now.folder,
    name: now.name,
    before: verdictIn(then),
    after: verdictIn(now),
    versions: versionsSince(pair),
    findings: findingsIn(now)?.changesSince(then) ?? noFindingChanges(),
    judged: now.log.events
      .filter((entry) => entry.event === 'judged')
      .filter((entry) => !old.has(JSON.stringify(entry)))
      .map(({ check, met, by, agent, basis }) => ({ check, met, by, agent, basis })),
    receipts: receiptsOf(now)
      .filter((receipt) => !old.has(basename(receipt.path)) && !receiptFault(now, receipt))
      .map(({ version, verdict, at }) => ({ version, verdict, at })),
  };
}
