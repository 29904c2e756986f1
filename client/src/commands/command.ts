import type { GraphFormat } from '../../../server/src/shared/graph';
import type {
  NewFindingArguments,
  NewGoalArguments,
  ReshapeArguments,
} from '../../../server/src/shared/operations';
import type { GraphPanels } from '../graph/panels';
import type { Reports } from '../reports';
import type { Server } from '../server';
import type { CorpusPanels } from '../views/corpus-panels';

export interface Services {
  server: Server;
  reports: Reports;
  graphs: GraphPanels;
  pictures: CorpusPanels;
}

/** Whatever a lens, a tree item, a key binding or a test supplied. A command asks for the rest. */
export interface Given extends Partial<ReshapeArguments & NewFindingArguments & NewGoalArguments> {
  file?: string;
  id?: string;
  version?: string;
  to?: string;
  draft?: boolean;
  finding?: string;
  findings?: string[];
  governor?: string | null;
  planId?: string;
  format?: GraphFormat;
  /** Start the researcher without offering first. */
  run?: boolean;
  /** Go ahead without asking after a preview. */
  confirmed?: boolean;
}

export type Command = (services: Services, given: Given) => Promise<unknown>;

/** The user dismissed a prompt. */
export class Cancelled extends Error {}
