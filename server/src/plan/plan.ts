// A plan's items, read from text that may be half typed, and its id.
import { getNodeValue, type Node } from 'jsonc-parser';
import { contentId } from '../base/json/canonical';
import type { JsonDocument } from '../base/json/document';
import { valueAt } from '../base/json/tree';
import { isObject } from '../base/json/values';
import { spanOf, type Span } from '../protocol/span';

export const MOST_ITEMS = 25;
export const LIMITS = { title: 200, objective: 4000, criterion: 500, criteria: 50 };
export const KEY_PATTERN = /^[a-z][a-z0-9-]{0,31}$/;

export interface Dependency {
  /** Trimmed, as Harnery reads it. */
  name: string;
  span: Span;
  /** Its place in the item's `dependencies`. */
  position: number;
}

export interface Item {
  index: number;
  /** Empty where the item has none yet. */
  key: string;
  title: string;
  template: string | undefined;
  dependencies: Dependency[];
  span: Span;
  keySpan: Span;
  /** Its key and dependencies are all there, so that the graph is what its author meant. */
  complete: boolean;
}

export interface Plan {
  document: JsonDocument;
  /** The form that a governor keeps, rather than the form that a planner writes. */
  stored: boolean;
  decision: string | undefined;
  items: Item[];
}

function textOf(node: Node | undefined): string | undefined {
  return node?.type === 'string' ? String(getNodeValue(node)) : undefined;
}

function readItem(node: Node, index: number): Item {
  const key = valueAt(node, 'key');
  const list = valueAt(node, 'dependencies');
  const entries = list?.type === 'array' ? (list.children ?? []) : undefined;
  const dependencies = (entries ?? []).flatMap((entry, position) => {
    const name = textOf(entry)?.trim();
    return name ? [{ name, span: spanOf(entry), position }] : [];
  });
  return {
    index,
    key: textOf(key) ?? '',
    title: textOf(valueAt(node, 'title'))?.trim() ?? '',
    template: textOf(valueAt(node, 'template')),
    dependencies,
    span: spanOf(node),
    keySpan: key ? spanOf(key) : { start: node.offset, end: node.offset + 1 },
    complete: KEY_PATTERN.test(textOf(key) ?? '') && dependencies.length === entries?.length,
  };
}

/** Reads from the tree, so that a half-typed plan still has a graph. */
export function readPlan(document: JsonDocument, inPlanFolder = false): Plan {
  const work = document.node(['work']);
  return {
    document,
    stored:
      inPlanFolder ||
      ['schema_version', 'plan_id', 'proposed_at'].filter((key) => document.node([key])).length >= 2,
    decision: textOf(document.node(['decision'])),
    items: work?.type === 'array' ? (work.children ?? []).map(readItem) : [],
  };
}

export function decidesNoWork({ decision }: Plan): boolean {
  return decision === 'complete' || decision === 'attention';
}

export function planId(document: JsonDocument): string | undefined {
  const named = isObject(document.value) && 'decision' in document.value;
  return named ? contentId(document, ['schema_version', 'plan_id', 'root', 'proposed_at']) : undefined;
}
