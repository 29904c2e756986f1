import { goal } from './documents.mjs';
import { GOAL, idOf, snapshotPath } from './engine.mjs';

const before = goal();
const after = goal(['cost']);
const stamped = {
  ...after,
  version: idOf(after),
  supersedes: idOf(before),
  revision: { rationale: 'Less.', changed: ['dimensions'], date: '2026-06-01' },
};

/** Two shell commands that reshape as the harness does, with an unminted goal between them. */
export const HARNESS_RESHAPE = [
  `mkdir -p reports/t/goals && cp ${GOAL} ${snapshotPath(idOf(before))} && echo '${JSON.stringify(after)}' > ${GOAL}`,
  `echo '${JSON.stringify(stamped)}' > next && mv next ${GOAL}`,
];
