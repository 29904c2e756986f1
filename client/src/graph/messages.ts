// What the graph's page, its panel and the layout worker say to each other.
import type { Graph, GraphFormat } from '../../../server/src/protocol/graph/graph';
import type { Drawing } from '../../../server/src/protocol/graph/style';

export type ToPage =
  /** The drawing is absent where the last one still serves. */
  | { type: 'graph'; graph: Graph; drawing: Drawing | undefined }
  | { type: 'cursor'; offset: number }
  | { type: 'notice'; text: string };

export type FromPage =
  | { type: 'reveal'; offset: number; focus: boolean }
  /** The page also says this once it is ready to draw. */
  | { type: 'arrows'; all: boolean }
  | { type: 'export'; format: GraphFormat };

export interface LayoutRequest {
  graph: Graph;
  all: boolean | undefined;
  asFile: boolean;
}
