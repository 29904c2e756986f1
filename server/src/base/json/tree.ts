// Finds nodes in a parsed JSON tree.
import { findNodeAtOffset, getNodePath, type Node } from 'jsonc-parser';
import { spanOf, type Span } from '../../protocol/span';
import type { JsonPath } from './values';

export function nameOfProperty(property: Node): string {
  return String(property.children?.[0]?.value);
}

/** A node as it is written. */
export function sourceOf(text: string, node: Node): string {
  return text.slice(node.offset, node.offset + node.length);
}

const LARGE_OBJECT = 32;
const largeObjects = new WeakMap<Node, Map<string, Node>>();

/** An object's properties by key. The last of a repeated key wins, as in JSON.parse and jq. */
export function propertiesOf(object: Node): Map<string, Node> {
  return new Map(object.children?.map((property) => [nameOfProperty(property), property]));
}

function propertyOf(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== 'object' || !object.children) return undefined;
  if (object.children.length < LARGE_OBJECT) {
    return object.children.findLast((property) => nameOfProperty(property) === key);
  }
  if (!largeObjects.has(object)) largeObjects.set(object, propertiesOf(object));
  return largeObjects.get(object)?.get(key);
}

export function valueAt(object: Node | undefined, key: string): Node | undefined {
  return propertyOf(object, key)?.children?.[1];
}

/** Every node at or below `root` that passes the test, in document order. */
export function nodesWhere(
  root: Node | undefined,
  test: (node: Node) => boolean,
  found: Node[] = [],
): Node[] {
  if (root && test(root)) found.push(root);
  for (const child of root?.children ?? []) nodesWhere(child, test, found);
  return found;
}

export interface StringValue {
  value: string;
  path: JsonPath;
  span: Span;
}

/** The string value, not key, under the cursor. */
export function stringAt(root: Node | undefined, offset: number): StringValue | undefined {
  const node = root && findNodeAtOffset(root, offset, true);
  if (node?.type !== 'string' || (node.parent?.type === 'property' && node.parent.children?.[0] === node)) {
    return undefined;
  }
  return { value: String(node.value), path: getNodePath(node), span: spanOf(node) };
}
