// What the pages of a task and of a receipt are sent, and what they send back.
import type { ResultOf } from '../../../server/src/engine/operations';
import type { AgentStatus } from '../../../server/src/protocol/guard';
import type { TaskPage } from '../../../server/src/protocol/task-review';

export type ProofContent =
  | { type: 'task'; page: TaskPage; unsaved: string[]; agents: AgentStatus[] | null }
  | { type: 'receipt'; audit: ResultOf<'audit'> }
  | { type: 'refused'; text: string };

export type ToProofPage = ProofContent & { key: string };
