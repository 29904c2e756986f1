// The lenses of each kind of file, as plain data.
import { idLens, type Lens } from '../core/features';
import { receiptLenses } from '../goal/editor/check-features';
import { goalLenses, snapshotLenses } from '../goal/editor/goal-lenses';
import { KIND_FEATURES } from '../kinds/all';
import { planLenses } from '../plan/lenses';
import { difference } from '../protocol/span';
import { isInTopic, type RuleContext } from './contexts';

export function lensesOf(ruleContext: RuleContext): Lens[] {
  const topic = isInTopic(ruleContext) ? ruleContext.topic : undefined;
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
      return KIND_FEATURES.flatMap((features) => features.lenses(ruleContext));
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
