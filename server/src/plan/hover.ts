// Hovers for a plan's items, and for the active work that they depend on.
import type { Hover } from '../core/features';
import { escapeMarkdown, paragraphs } from '../protocol/markdown';
import { contains } from '../protocol/span';
import { listed } from '../protocol/text';
import { appliedWork, isNearHarnery, type PlanFile } from './file';
import { keyAt } from './keys';
import type { Item } from './plan';
import { planRunner } from './running';

function itemHover(ruleContext: PlanFile, item: Item): string {
  const { links, root, context } = ruleContext.analysis;
  const { workspace, key, document } = ruleContext;
  const names = (keys: string[]): string => escapeMarkdown(listed(keys, 12)) || 'nothing';
  const capable = context.policy?.templates.get(item.template ?? '');
  const work = appliedWork(ruleContext, item);
  return paragraphs(
    `**${escapeMarkdown(item.key)}**${item === root ? ' · ★ final outcome' : ''}${item.title ? ` · ${escapeMarkdown(item.title)}` : ''}`,
    `Needs: ${names(links.filter(({ from }) => from === item).map(({ dependency }) => dependency.name))}`,
    `Needed by: ${names(links.filter(({ to, kind }) => to === item && kind !== 'unknown').map(({ from }) => from.key))}`,
    item.template !== undefined &&
      isNearHarnery(ruleContext) &&
      `Template: ${escapeMarkdown(item.template)}${capable ? ', root-capable' : ''}`,
    work && `State: ${escapeMarkdown(work.state)}`,
    planRunner().hoverAt(workspace, key, document, item.span.start)?.markdown,
  );
}

export function planHover(ruleContext: PlanFile, offset: number): Hover | undefined {
  const { analysis, document } = ruleContext;
  const use = keyAt(analysis, offset);
  if (use?.item) return { span: use.span, markdown: itemHover(ruleContext, use.item) };
  if (use && analysis.context.active.has(use.name)) {
    const work = analysis.context.active.get(use.name);
    return {
      span: use.span,
      markdown: paragraphs(
        `**Active work** ${escapeMarkdown(use.name)}`,
        work && escapeMarkdown(work.title),
        work && `State: ${escapeMarkdown(work.state)}`,
      ),
    };
  }
  const item = analysis.plan.items.find(({ span }) => contains(span, offset));
  const title = item && document.span(['work', item.index, 'title']);
  return item && title && contains(title, offset)
    ? { span: title, markdown: itemHover(ruleContext, item) }
    : undefined;
}
