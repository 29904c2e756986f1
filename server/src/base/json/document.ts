// A JSON text with its value, its faults and its positions, each worked out on first use.
import { parseTree, type Node } from 'jsonc-parser';
import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import { spanOf, type Span } from '../../protocol/span';
import { syntaxFaults, tooDeep, tooLarge, type Fault } from './faults';
import { MAX_BYTES, tooDeepAt } from './limits';
import { valueAt } from './tree';
import type { JsonPath } from './values';

const BOM = '\ufeff';

interface Parsed {
  value: unknown;
  faults: Fault[];
}

function parse(text: string, limit: number): Parsed {
  // A UTF-16 unit takes at most three bytes, so short texts need no measuring.
  if (text.length * 3 > limit && Buffer.byteLength(text) > limit) {
    return { value: undefined, faults: [tooLarge(limit)] };
  }
  const deep = tooDeepAt(text);
  if (deep !== undefined) return { value: undefined, faults: [tooDeep(deep)] };
  try {
    return { value: JSON.parse(text), faults: [] };
  } catch {
    return { value: undefined, faults: syntaxFaults(text) };
  }
}

/** An immutable text. Its value comes from JSON.parse; the slower tree is built only for positions. */
export class JsonDocument {
  /** The text without its byte order mark. All offsets refer to this. */
  readonly text: string;
  readonly bom: boolean;
  #parsed: Parsed | undefined;
  #tree: { root: Node | undefined } | undefined;
  #lines: TextDocument | undefined;
  #glimpse: string | undefined;

  constructor(
    source: string,
    private readonly limit = MAX_BYTES,
  ) {
    this.bom = source.startsWith(BOM);
    this.text = this.bom ? source.slice(1) : source;
  }

  /** `glimpse` is what could be made out of the file, which may be enough to tell whose it is. */
  static refused(fault: Fault, glimpse = ''): JsonDocument {
    const document = new JsonDocument('');
    document.#glimpse = glimpse;
    document.#parsed = { value: undefined, faults: [fault] };
    return document;
  }

  /** The text to recognise the file by. */
  get recognisableText(): string {
    return this.#glimpse ?? this.text;
  }

  /** The text as it is stored. */
  get source(): string {
    return this.bom ? BOM + this.text : this.text;
  }

  /** Undefined exactly when there are faults. */
  get value(): unknown {
    return this.#parse().value;
  }

  #parse(): Parsed {
    this.#parsed ??= parse(this.text, this.limit);
    return this.#parsed;
  }

  get faults(): readonly Fault[] {
    return this.#parse().faults;
  }

  /** Whether the file's bytes never became text, so that `text` says nothing about it. */
  get isUndecoded(): boolean {
    return this.text === '' && this.faults[0]?.kind !== 'syntax';
  }

  /** Half-typed text still has a tree. */
  get root(): Node | undefined {
    this.#tree ??= { root: this.faults[0]?.kind === 'limit' ? undefined : parseTree(this.text) };
    return this.#tree.root;
  }

  /** The same file with other text. */
  withText(text: string): JsonDocument {
    return new JsonDocument(this.bom ? BOM + text : text, this.limit);
  }

  node(path: JsonPath): Node | undefined {
    let node = this.root;
    for (const step of path) {
      if (typeof step === 'string') node = valueAt(node, step);
      else node = node?.type === 'array' ? node.children?.[step] : undefined;
    }
    return node;
  }

  /** The smallest token that stands for a path: a scalar, a container's key, or the nearest ancestor's. */
  span(path: JsonPath): Span {
    const node = this.node(path);
    if (!node) return path.length > 0 ? this.span(path.slice(0, -1)) : { start: 0, end: 0 };
    if (!node.children) return spanOf(node);
    return node.parent?.type === 'property'
      ? this.keySpan(path)
      : { start: node.offset, end: node.offset + 1 };
  }

  keySpan(path: JsonPath): Span {
    const parent = this.node(path)?.parent;
    const key = parent?.type === 'property' ? parent.children?.[0] : undefined;
    return key ? spanOf(key) : this.span(path);
  }

  position(offset: number): Position {
    return this.lines.positionAt(offset);
  }

  offset(position: Position): number {
    return this.lines.offsetAt(position);
  }

  range(span: Span): Range {
    return { start: this.position(span.start), end: this.position(span.end) };
  }

  get lines(): TextDocument {
    this.#lines ??= TextDocument.create('document', 'json', 0, this.text);
    return this.#lines;
  }

  /** A fault in words, for a message about this file that is shown somewhere else. */
  describe(fault: { span: Span; message: string }): string {
    return this.text === ''
      ? fault.message
      : `line ${this.position(fault.span.start).line + 1}: ${fault.message}`;
  }
}
