// The lenses of a plan, with what Harnery says of it.
import { isAbsolute } from 'node:path';
import { idLens, type Lens } from '../core/features';
import { harnVerbIn } from '../protocol/harn';
import { planStatusInWords } from '../protocol/headlines';
import { shorten } from '../protocol/text';
import { outcomeInWords } from './analysis';
import { isNearHarnery, type PlanFile } from './file';
import { sourcePlanOf } from './harnery/plan-context';
import { planSummary } from './harnery/summary';
import { planId } from './plan';
import { planRunner } from './running';

/** A lens is one line, and Harnery's own names for governors are long. */
const LONGEST_NAME = 20;

function governorLenses(file: PlanFile): Lens[] {
  const { workspace, key, status, analysis } = file;
  const home = sourcePlanOf(workspace, key);
  const context = {
    title: analysis.context.source.replace(
      /^governor (\S+)/,
      (_, name: string) => `governor ${shorten(name, LONGEST_NAME)}`,
    ),
    ...(status === undefined && { command: 'chooseGovernor', args: { file: key } }),
  };
  const isUnlinked = !workspace.choices.governors.has(key) && status === undefined;
  if (!home && !isNearHarnery(file)) return [];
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

function startLenses(file: PlanFile): Lens[] {
  const { analysis, key, status } = file;
  const isRunnable =
    status === undefined && analysis.root && analysis.cycles.length + analysis.forward.length === 0;
  const isValid = isRunnable && analysis.links.every(({ to, kind }) => to && kind !== 'unknown');
  return isValid && isAbsolute(key)
    ? [{ title: 'Start Task', command: 'startTask', args: { plan: key } }]
    : [];
}

export function planLenses(ruleContext: PlanFile): Lens[] {
  const { analysis, document, key, workspace } = ruleContext;
  const id = planId(document);
  const args = { file: key };
  const running = planRunner().lensesOf(workspace, key, document);
  return [
    ...(id ? [idLens(id)] : []),
    ...(running ?? [{ title: outcomeInWords(analysis), isState: true, command: 'showGraph', args }]),
    { title: 'Show Graph', command: 'showGraph', args },
    ...(running ? [] : [...startLenses(ruleContext), ...governorLenses(ruleContext)]),
  ];
}
