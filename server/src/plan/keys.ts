// Where an item's key is used in a plan, and renaming it.
import { replace } from '../base/json/edits';
import { Refusal } from '../protocol/refusal';
import { contains, spanOf, type Edit, type Span } from '../protocol/span';
import { quote } from '../protocol/text';
import type { Analysis } from './analysis';
import type { PlanFile } from './file';
import { KEY_PATTERN, type Item } from './plan';

export interface KeyUse {
  name: string;
  /** The token under the cursor. */
  span: Span;
  /** Undefined for work outside the plan. */
  item: Item | undefined;
  /** Every token with the name, the item's own key first. */
  spans: Span[];
}

function tokens({ plan }: Analysis): { name: string; span: Span }[] {
  const root = plan.document.node(['root']);
  return [
    ...plan.items.map(({ key, keySpan }) => ({ name: key, span: keySpan })),
    ...plan.items.flatMap(({ dependencies }) => dependencies),
    ...(root?.type === 'string' ? [{ name: String(root.value), span: spanOf(root) }] : []),
  ].filter(({ name }) => name !== '');
}

export function keyAt(analysis: Analysis, offset: number): KeyUse | undefined {
  const all = tokens(analysis);
  const token = all.find(({ span }) => contains(span, offset));
  if (!token) return undefined;
  const { name, span } = token;
  const { items } = analysis.plan;
  // Renaming one of two items that share a key is how the two are told apart.
  const repeat = items.find(({ keySpan }) => keySpan === span);
  const item = items.find(({ key }) => key === name);
  if (repeat && repeat !== item) return { name, span, item: repeat, spans: [span] };
  const others = new Set(items.filter((other) => other !== item).map(({ keySpan }) => keySpan));
  return {
    name,
    span,
    item,
    spans: all.filter((other) => other.name === name && !others.has(other.span)).map((other) => other.span),
  };
}

export function renameable(ruleContext: PlanFile, offset: number): KeyUse {
  const use = keyAt(ruleContext.analysis, offset);
  if (!use?.item) throw new Refusal('Only the key of an item in this plan can be renamed.');
  const { frozen } = ruleContext;
  if (frozen) throw new Refusal(frozen);
  return use;
}

export function rename(ruleContext: PlanFile, offset: number, key: string): Edit[] {
  const { name, spans } = renameable(ruleContext, offset);
  const { plan, context } = ruleContext.analysis;
  if (!KEY_PATTERN.test(key)) {
    throw new Refusal('A key starts with a-z, holds only a-z, 0-9 and "-", and has at most 32 characters.');
  }
  if (key !== name && (context.active.has(key) || plan.items.some((item) => item.key === key))) {
    throw new Refusal(`${quote(key)} is already a key or the id of active work.`);
  }
  return spans.flatMap((span) => replace(span, key));
}
