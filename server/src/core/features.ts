// What features return. lsp/ turns these into the protocol's own types.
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
