// Smallest edits that keep the formatting. jsonc-parser's `modify` reflows one-line arrays and corrupts
// them when it removes their last item.
import type { Node } from 'jsonc-parser';
import { applyEdits, spanOf, type Edit, type Span } from '../../protocol/span';
import type { JsonDocument } from './document';
import { marginAt, render, styleOf } from './style';
import { nameOfProperty, sourceOf } from './tree';
import type { JsonPath } from './values';

const LINE_BREAK = /[\r\n]/;

function interior(container: Node): Span {
  return { start: container.offset + 1, end: container.offset + container.length - 1 };
}

export function replace(span: Span, value: string | number): Edit[] {
  return [{ start: span.start, end: span.end, text: JSON.stringify(value) }];
}

/** Adds entries after a container's last. An entry of an array has no key. */
function insert(
  document: JsonDocument,
  container: Node,
  entries: { key?: string; value: unknown }[],
): Edit[] {
  const { text } = document;
  const style = styleOf(text);
  const rendered = (margin: string | undefined): string[] =>
    entries.map(
      ({ key, value }) =>
        (key === undefined ? '' : `${JSON.stringify(key)}:${style.gap}`) + render(value, style, margin),
    );
  const last = container.children?.at(-1);
  if (!last) {
    const value =
      container.type === 'array'
        ? entries.map(({ value }) => value)
        : Object.fromEntries(entries.map(({ key, value }) => [key ?? '', value]));
    return [
      {
        ...spanOf(container),
        text: render(value, style, style.indent ? marginAt(text, container.offset) : undefined),
      },
    ];
  }
  const before = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
  const ownLine = LINE_BREAK.test(before);
  const margin = marginAt(text, last.offset);
  // A lone entry has no neighbour to show how entries are spaced.
  const spacing = container.children?.length === 1 ? style.gap : before;
  const separator = ownLine ? style.eol + margin : spacing;
  const spread = ownLine && (container.type === 'object' || LINE_BREAK.test(sourceOf(document.text, last)));
  const at = spanOf(last).end;
  return [
    {
      start: at,
      end: at,
      text: rendered(spread ? margin : undefined)
        .map((entry) => `,${separator}${entry}`)
        .join(''),
    },
  ];
}

export function append(document: JsonDocument, path: JsonPath, values: readonly unknown[]): Edit[] {
  const array = document.node(path);
  if (values.length === 0) return [];
  return array?.type === 'array'
    ? insert(
        document,
        array,
        values.map((value) => ({ value })),
      )
    : set(document, path, values);
}

/** Replaces the value at a path, or adds it along with any objects on the way to it. */
export function set(document: JsonDocument, path: JsonPath, value: unknown): Edit[] {
  const node = document.node(path);
  if (node) {
    const style = styleOf(document.text);
    const spread = node.parent?.parent && LINE_BREAK.test(sourceOf(document.text, node.parent.parent));
    return [
      {
        ...spanOf(node),
        text: render(value, style, spread ? marginAt(document.text, node.offset) : undefined),
      },
    ];
  }
  const key = path.at(-1);
  if (typeof key !== 'string') throw new Error(`There is nothing at ${path.join('.')} to edit.`);
  const parent = document.node(path.slice(0, -1));
  return parent?.type === 'object'
    ? insert(document, parent, [{ key, value }])
    : set(document, path.slice(0, -1), { [key]: value });
}

/** Removes some of a container's items or properties, with their commas. */
export function removeChildren(
  container: Node | undefined,
  isRemoved: (child: Node, index: number) => boolean,
): Edit[] {
  const children = container?.children ?? [];
  const marks = children.map(isRemoved);
  if (!container || !marks.includes(true)) return [];
  const lastKept = marks.lastIndexOf(false);
  if (lastKept < 0) return [{ ...interior(container), text: '' }];
  return children.flatMap((child, index) => {
    const neighbour = children[index < lastKept ? index + 1 : index - 1];
    if (!marks[index] || !neighbour) return [];
    return index < lastKept
      ? [{ start: child.offset, end: neighbour.offset, text: '' }]
      : [{ start: spanOf(neighbour).end, end: spanOf(child).end, text: '' }];
  });
}

/** Removes an item, or every property with the key, so that no earlier repeat takes its place. */
export function remove(document: JsonDocument, path: JsonPath): Edit[] {
  const step = path.at(-1);
  return removeChildren(document.node(path.slice(0, -1)), (child, index) =>
    typeof step === 'string' ? nameOfProperty(child) === step : index === step,
  );
}

/** Puts the item now at `order[n]` in place n. Each item keeps its own text. */
export function reorder(document: JsonDocument, path: JsonPath, order: readonly number[]): Edit[] {
  const items = document.node(path)?.children ?? [];
  return order.flatMap((from, to) => {
    const source = items[from];
    const place = items[to];
    return from !== to && source && place
      ? [{ ...spanOf(place), text: sourceOf(document.text, source) }]
      : [];
  });
}

/** Applies steps in turn, each to the result of the one before. */
export function revise(
  document: JsonDocument,
  ...steps: ((current: JsonDocument) => Edit[])[]
): JsonDocument {
  return steps.reduce((current, step) => {
    const edits = step(current);
    return edits.length === 0 ? current : current.withText(applyEdits(current.text, edits));
  }, document);
}
