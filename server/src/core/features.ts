// What an editor's features return. adapters/lsp turns these into the protocol's own types.
import type { Range } from 'vscode-languageserver-textdocument';
import type { Span } from '../protocol/span';

export interface Lens {
  /** Undefined for the top of the file. */
  offset?: number;
  title: string;
  /** It says how the file stands, and serves as the file's summary. */
  isState?: boolean;
  /** Without its `goalpost.` prefix. */
  command?: string;
  args?: Record<string, unknown>;
}

export interface Hover {
  span: Span;
  markdown: string;
}

/** A value to complete to. */
export interface Choice {
  value: string;
  detail: string;
}

export interface Place {
  key: string;
  range?: Range;
}

export function idLens(id: string): Lens {
  return { title: id, command: 'copyId', args: { id } };
}
