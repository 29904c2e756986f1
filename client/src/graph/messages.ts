import type { Graph, GraphFormat } from '../../../server/src/shared/graph';

export type ToPage =
  { type: 'graph'; graph: Graph } | { type: 'cursor'; offset: number } | { type: 'notice'; text: string };

export type FromPage =
  | { type: 'ready' }
  | { type: 'reveal'; start: number; end: number; focus: boolean }
  | { type: 'export'; format: GraphFormat };
