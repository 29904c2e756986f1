// The lenses of a plan, with what Harnery says of it.
import { idLens, type Lens } from '../core/features';
import { harnVerbIn } from '../protocol/harn';
import { planStatusInWords } from '../protocol/headlines';
import { shorten } from '../protocol/text';
import { outcomeInWords } from './analysis';
import type { PlanFile } from './file';
import { sourcePlanOf } from './harnery/plan-context';
import { planSummary } from './harnery/summary';
import { planId } from './plan';

/** A lens is one line, and Harnery's own names for governors are long. */
const LONGEST_NAME = 20;

function governorLenses({ workspace, key, status, analysis }: PlanFile): Lens[] {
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

export function planLenses(ruleContext: PlanFile): Lens[] {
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
