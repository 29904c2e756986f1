import type { Item } from '../plan/plan';
import { paragraphs, plain } from '../protocol/markdown';
import { contains } from '../protocol/span';
import { listed } from '../protocol/text';
import { appliedWork, type SubjectOf } from '../rules/context/context';
import { keyAt } from './plan-keys';
import type { Hover } from './shapes';

function itemHover(subject: SubjectOf<'plan'>, item: Item): string {
  const { links, root, context } = subject.analysis;
  const names = (keys: string[]): string => plain(listed(keys, 12)) || 'nothing';
  const capable = context.policy?.templates.get(item.template ?? '');
  const work = appliedWork(subject, item);
  return paragraphs(
    `**${plain(item.key)}**${item === root ? ' · ★ final outcome' : ''}${item.title ? ` · ${plain(item.title)}` : ''}`,
    `Needs: ${names(links.filter(({ from }) => from === item).map(({ dependency }) => dependency.name))}`,
    `Needed by: ${names(links.filter(({ to, kind }) => to === item && kind !== 'unknown').map(({ from }) => from.key))}`,
    item.template !== undefined && `Template: ${plain(item.template)}${capable ? ', root-capable' : ''}`,
    work && `State: ${plain(work.state)}`,
  );
}

export function planHover(subject: SubjectOf<'plan'>, offset: number): Hover | undefined {
  const { analysis, document } = subject;
  const use = keyAt(analysis, offset);
  if (use?.item) return { span: use.span, markdown: itemHover(subject, use.item) };
  if (use && analysis.context.active.has(use.name)) {
    const work = analysis.context.active.get(use.name);
    return {
      span: use.span,
      markdown: paragraphs(
        `**Active work** ${plain(use.name)}`,
        work && plain(work.title),
        work && `State: ${plain(work.state)}`,
      ),
    };
  }
  const item = analysis.plan.items.find(({ span }) => contains(span, offset));
  const title = item && document.span(['work', item.index, 'title']);
  return item && title && contains(title, offset)
    ? { span: title, markdown: itemHover(subject, item) }
    : undefined;
}
