// Applies every repair of a plan that needs no decision.
import type { JsonDocument } from '../base/json/document';
import { remove, revise, set } from '../base/json/edits';
import { listed } from '../protocol/text';
import { rootKey, type Analysis } from './analysis';
import { reverseDependencies } from './backwards';
import { mayBeRoot } from './context';
import { addJoiningOutcome, attachToOutcome, canAttach, canJoin, reanalyse, reorderItems } from './repairs';

type Repair = (analysis: Analysis) => [description: string, fixed: JsonDocument] | undefined;

const reverse: Repair = (analysis) => ['Reversed the dependencies.', reverseDependencies(analysis)];

const order: Repair = (analysis) =>
  analysis.forward.length > 0
    ? ['Moved prerequisites before the items that need them.', reorderItems(analysis)]
    : undefined;

const converge: Repair = (analysis) => {
  const { outcomes, likeliest, context } = analysis;
  const others = outcomes.filter((outcome) => outcome !== likeliest);
  if (!likeliest || others.length === 0) return undefined;
  const names = listed(others.map(({ key }) => key));
  // An outcome that may already be the root needs no new work and no new authority.
  if (mayBeRoot(context, likeliest.template) && canAttach(likeliest, others)) {
    return [`Made ${likeliest.key} depend on ${names}.`, attachToOutcome(analysis, likeliest, others)];
  }
  return canJoin(analysis)
    ? [`Added a final outcome that joins ${likeliest.key} and ${names}.`, addJoiningOutcome(analysis)]
    : undefined;
};

const root: Repair = (analysis) => {
  const { document, stored, decision } = analysis.plan;
  const written = document.node(['root']);
  const inferred = rootKey(analysis);
  if (!written) return undefined;
  if (!stored && decision === 'apply') {
    return ['Removed "root", which is inferred.', revise(document, (current) => remove(current, ['root']))];
  }
  if (inferred === null || written.value === inferred) return undefined;
  return [`Set "root" to "${inferred}".`, revise(document, (current) => set(current, ['root'], inferred))];
};

/** Repairs order, split outcomes and a stray root. Cycles and unknown names need a person. */
export function fixAll(start: Analysis, backwards = false): { analysis: Analysis; repairs: string[] } {
  let analysis = start;
  const repairs: string[] = [];
  for (const repair of [...(backwards ? [reverse] : []), order, converge, root]) {
    const [description, fixed] = repair(analysis) ?? [];
    if (!description || !fixed) continue;
    repairs.push(description);
    analysis = reanalyse(analysis, fixed);
  }
  return { analysis, repairs };
}
