// The lenses of each kind of file, as plain data.
import { dirname } from 'node:path';
import type { Lens } from '../core/features';
import { receiptLenses } from '../goal/editor/check-features';
import { goalLenses } from '../goal/editor/goal-lenses';
import { versionCountsInWords } from '../kinds/research/counts';
import { exclusionInWords, exclusionOf } from '../kinds/research/exclusions';
import { explain } from '../kinds/research/explain';
import { expiryInWords } from '../kinds/research/freshness';
import type { Topic } from '../kinds/research/topic';
import { outcomeInWords } from '../plan/analysis';
import { sourcePlanOf } from '../plan/harnery/plan-context';
import { planId } from '../plan/plan';
import { planSummary } from '../plan/rules/summary';
import { harnVerbIn } from '../protocol/harn';
import { planStatusInWords } from '../protocol/headlines';
import { difference } from '../protocol/span';
import { count, shorten } from '../protocol/text';
import type { RuleContext, RuleContextOf } from './contexts';

/** A lens is one line, and Harnery's own names for governors are long. */
const LONGEST_NAME = 20;

function idLens(id: string): Lens {
  return { title: id, command: 'copyId', args: { id } };
}

function snapshotLenses({ named, goal }: RuleContextOf<'snapshot'>, topic: Topic): Lens[] {
  const args = { topic: topic.folder };
  if (goal?.id !== named) {
    return [{ title: `immutable snapshot, but no longer ${named}`, command: 'recover', args }];
  }
  const counts = versionCountsInWords(topic, named);
  const ifPast = topic.lineage.isRetired(named) ? 'retired' : 'superseded';
  const state = named === topic.lineage.current ? 'current' : ifPast;
  return [
    {
      title: topic.lineage.label(named, `immutable snapshot, ${state}`),
      isState: true,
      command: 'showHistory',
      args,
    },
    ...(counts ? [{ title: counts, command: 'showCorpus', args } as const] : []),
    { title: 'Compare', command: 'compareVersions', args: { ...args, from: named } },
  ];
}

function findingLenses({ finding, place, key }: RuleContextOf<'finding'>, topic: Topic): Lens[] {
  const { corpus, lineage } = topic;
  if (!finding || !corpus || place === 'astray' || place === 'alone') return [];
  const args = { topic: topic.folder, finding: finding.id };
  const origin: Lens = {
    title: finding.gatheredUnder ? `gathered under ${finding.gatheredUnder}` : 'origin not recorded',
    isState: true,
    command: 'showHistory',
    args,
  };
  const exclusion = exclusionOf(topic, lineage.current ?? '', finding.id);
  const inclusion = exclusion
    ? [{ title: exclusionInWords(exclusion) }, { title: 'Include', command: 'include', args }]
    : [];
  if (place === 'set aside') {
    const archived = dirname(key) === topic.paths.archive;
    return [
      origin,
      { title: `${archived ? 'archived' : 'quarantined'}: serves no version`, command: 'why', args },
      ...(archived ? [{ title: 'Bring Back', command: 'unarchive', args }] : []),
      ...inclusion,
    ];
  }
  const { versions } = explain(topic, corpus, finding, undefined);
  const served = versions.filter(({ member }) => member);
  const now = versions.find(({ current }) => current);
  const names =
    served.length > 3
      ? count(served.length, 'version')
      : served.map(({ version }) => lineage.alias(version) ?? version).join(', ');
  return [
    origin,
    {
      title: `serves ${names || 'no version'}${served.length > 0 && !now?.member ? ', not the current one' : ''}`,
      command: 'why',
      args,
    },
    // By its path, since another file may have its id.
    {
      title:
        finding.verdict === 'falsified' ? 'falsified' : expiryInWords(finding, corpus.freshness, corpus.now),
      command: 'recordVerification',
      args: { ...args, finding: key },
    },
    ...(now?.member ? [{ title: 'Exclude', command: 'exclude', args: { ...args, ask: true } }] : inclusion),
  ];
}

function governorLenses({ workspace, key, status, analysis }: RuleContextOf<'plan'>): Lens[] {
  const home = sourcePlanOf(workspace, key);
  const context = {
    title: analysis.context.source.replace(
      /^governor (\S+)/,
      (_, name: string) => `governor ${shorten(name, LONGEST_NAME)}`,
    ),
    ...(status === undefined && { command: 'chooseGovernor', args: { file: key } }),
  };
  const isUnlinked = !workspace.choices.governors.has(key) && status === undefined;
  if (!home) return [isUnlinked ? { ...context, title: `${context.title}; no governor chosen` } : context];
  if (status === undefined) {
    return [{ title: 'Send Back', command: 'sendBack', args: { file: key } }, context];
  }
  const plan = workspace.derive(`summary ${key}`, () => planSummary(home.governor, home.planId));
  const args = { folder: plan.folder };
  // The actions come first, since whatever is last may be off the screen.
  return [
    ...(plan.next ? [{ title: `Next: ${harnVerbIn(plan.next)}`, command: 'nextStep', args }] : []),
    ...(status === 'proposed' ? [{ title: 'Fix as a Draft', command: 'openRefusedPlan', args }] : []),
    {
      title: [planStatusInWords(plan), ...plan.blockers.slice(0, 1).map((why) => shorten(why, 60))].join(
        ': ',
      ),
    },
    context,
  ];
}

function planLenses(ruleContext: RuleContextOf<'plan'>): Lens[] {
  const { analysis, document, key } = ruleContext;
  const id = planId(document);
  const args = { file: key };
  return [
    ...(id ? [idLens(id)] : []),
    { title: outcomeInWords(analysis), isState: true, command: 'showGraph', args },
    { title: 'Show Graph', command: 'showGraph', args },
    ...governorLenses(ruleContext),
  ];
}

export function lensesOf(ruleContext: RuleContext): Lens[] {
  const { topic } = ruleContext;
  switch (ruleContext.kind) {
    case 'goal':
      return [
        ...(ruleContext.goal ? [idLens(ruleContext.goal.id)] : []),
        ...(topic ? goalLenses(topic, ruleContext.goal) : []),
      ];
    case 'snapshot':
      return [
        ...(ruleContext.goal ? [idLens(ruleContext.goal.id)] : []),
        ...(topic ? snapshotLenses(ruleContext, topic) : []),
      ];
    case 'finding':
      return topic ? findingLenses(ruleContext, topic) : [];
    case 'receipt':
      return receiptLenses(ruleContext);
    case 'plan':
      return ruleContext.document.faults.length === 0 ? planLenses(ruleContext) : [];
    default:
      return [];
  }
}

/** The lenses of the last valid text, moved to where their lines are now, so that nothing jumps. */
export function shiftLenses(lenses: readonly Lens[], validText: string, text: string): Lens[] {
  const { start, end } = difference(validText, text);
  const moved = (offset: number): number =>
    offset >= end
      ? offset + text.length - validText.length
      : Math.min(offset, Math.max(start, end + text.length - validText.length));
  return lenses.map((lens) => (lens.offset === undefined ? lens : { ...lens, offset: moved(lens.offset) }));
}
