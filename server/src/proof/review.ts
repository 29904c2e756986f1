import { basename } from 'node:path';
import { checksOf, checkTextOf, type Step } from '../goal/goal';
import { baseOfDraft } from '../goal/goal-state';
import { linkOf } from '../goal/history';
import { contentOf } from '../goal/versions';
import type { CheckChange, CheckStatus } from '../protocol/proof';
import { exclusionsOf, withoutExclusions, type Exclusions } from '../research/exclusions';
import { titleIn } from '../research/rows';
import type { TopicPair } from '../research/since';
import type { Topic } from '../research/topic';
import { checkChangesOf } from './easing';
import { easingsBetween } from './easing-history';
import { receiptFault, receiptsOf } from './receipts';
import { lastKnown } from './verdict';

export interface TopicReview {
  topic: string;
  name: string;
  before: { version: string; verdict: CheckStatus; met: number; checks: number } | null;
  after: TopicReview['before'];
  /** Oldest first. In each, the eased checks come first; `unmet` marks one that was not met when it was eased. */
  versions: (Step & { draft: boolean; checks: (CheckChange & { unmet: boolean })[] })[];
  findings: Record<
    'added' | 'reverified' | 'falsified' | 'excluded' | 'included' | 'archived' | 'removed',
    { id: string; title: string; note: string }[]
  >;
  judged: { check: string; met: boolean; by: string; agent: boolean; basis: string }[];
  receipts: { version: string; verdict: CheckStatus; at: string }[];
}

function verdictIn(topic: Topic | undefined): TopicReview['before'] {
  const goal = topic?.saved;
  if (!goal) return null;
  const { verdict, checks: decided } = lastKnown(topic, goal);
  return {
    version: goal.id,
    verdict,
    met: decided.filter(({ status }) => status === 'met').length,
    checks: decided.length,
  };
}

function versionsSince({ then, now }: TopicPair): TopicReview['versions'] {
  const old = new Map<string, number>();
  for (const step of then?.lineage.steps ?? []) old.set(linkOf(step), (old.get(linkOf(step)) ?? 0) + 1);
  const added = now.lineage.steps.filter(
    (step) => (old.set(linkOf(step), (old.get(linkOf(step)) ?? 0) - 1).get(linkOf(step)) ?? 0) < 0,
  );
  const base = now.saved && baseOfDraft(now.lineage, now.saved);
  const draft = base && now.saved ? { version: now.saved.id, supersedes: base, revision: null } : undefined;
  return [...added, ...(draft ? [draft] : [])].map((step) => {
    // A goal with no records that was edited freely still replaces what the commit had.
    const from = step.supersedes ?? then?.lineage.current;
    const [before, after] = [
      from ? (contentOf(now, from) ?? (then && contentOf(then, from))) : undefined,
      contentOf(now, step.version),
    ];
    const unmet = new Set(before && after ? easingsBetween(now, before, after).map(({ id }) => id) : []);
    const fresh = (after ? checksOf(after) : []).map((check) => ({
      id: check.id,
      before: null,
      after: checkTextOf(check),
      eased: false,
    }));
    const changes = (before && after ? checkChangesOf(before, after) : fresh).map((change) => ({
      ...change,
      unmet: unmet.has(change.id),
    }));
    return {
      ...step,
      draft: step === draft,
      checks: changes.sort((a, b) => Number(b.unmet) - Number(a.unmet) || Number(b.eased) - Number(a.eased)),
    };
  });
}

function findingsSince({ then, now }: TopicPair): TopicReview['findings'] {
  const changes: TopicReview['findings'] = {
    added: [],
    reverified: [],
    falsified: [],
    excluded: [],
    included: [],
    archived: [],
    removed: [],
  };

  for (const { id, title, verdict = 'not verified', attempted, aliases } of now.everyFinding) {
    const was = [id, ...aliases].map((name) => then?.locate(name)).find(Boolean);
    const isReverified =
      was &&
      ((was.finding.verdict ?? 'not verified') !== verdict ||
        (attempted !== undefined && was.finding.attempted !== attempted));
    if (!was) changes.added.push({ id, title, note: verdict });
    else if (isReverified)
      changes[verdict === 'falsified' ? 'falsified' : 'reverified'].push({
        id,
        title,
        note: verdict === 'falsified' ? '' : verdict,
      });
    if (was && was.setAsideIn !== 'archive' && now.locate(id)?.setAsideIn === 'archive')
      changes.archived.push({ id, title, note: '' });
  }
  for (const { id, title } of then?.everyFinding ?? [])
    if (!now.locate(id)) changes.removed.push({ id, title, note: '' });
  const [had, has] = [then, now].map((topic): Exclusions =>
    topic?.lineage.current ? exclusionsOf(topic, topic.lineage.current) : new Map(),
  ) as [Exclusions, Exclusions];
  const beyond = (some: Exclusions, others: Exclusions): TopicReview['findings']['added'] =>
    [...withoutExclusions(now, some, [...others.keys()])].map(([id, note = '']) => ({
      id,
      title: titleIn(now)(id),
      note,
    }));
  return { ...changes, excluded: beyond(has, had), included: beyond(had, has) };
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
    findings: findingsSince(pair),
    judged: now.log.events
      .filter((entry) => entry.event === 'judged')
      .filter((entry) => !old.has(JSON.stringify(entry)))
      .map(({ check, met, by, agent, basis }) => ({ check, met, by, agent, basis })),
    receipts: receiptsOf(now)
      .filter((receipt) => !old.has(basename(receipt.path)) && !receiptFault(now, receipt))
      .map(({ version, verdict, at }) => ({ version, verdict, at })),
  };
}
