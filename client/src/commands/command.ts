// What a command is, and the services that it is given.
import type { GraphPanels } from '../graph/panels';
import type { BranchPanels, ReceiptPanels, TaskPanels } from '../proof/panels';
import type { Reports } from '../reports';
import type { Server } from '../server';
import type { TopicPanels } from '../topic/panels';
import type { CheckTests } from '../views/check-tests';
import type { CommandArguments } from './given';

export interface Services {
  server: Server;
  reports: Reports;
  checkTests: CheckTests;
  graphs: GraphPanels;
  pages: TopicPanels;
  tasks: TaskPanels;
  branches: BranchPanels;
  receipts: ReceiptPanels;
}

export type Command = (services: Services, given: CommandArguments) => Promise<unknown>;
