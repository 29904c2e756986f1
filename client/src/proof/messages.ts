// What the pages of a task and of a receipt are sent.
import type { AgentStatus } from '../../../server/src/protocol/guard';
import type { Report } from '../../../server/src/protocol/report';

export interface ProofContent {
  /** Or why there is none. */
  report: Report | string;
  /** For a task that goes on. */
  agents?: AgentStatus[] | undefined;
}

export type ToProofPage = ProofContent & { key: string };
