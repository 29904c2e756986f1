// A command goal has no findings. Its commands decide it, on the code.
import { testFileChanges } from '../../change/file-changes';
import { codeEvidenceOf } from '../../goal/evidence/code';
import type { GoalKind } from '../../goal/kind';
import { checksReport } from '../../goal/reports/checks';

export const command: GoalKind = {
  name: 'command',
  // It is asked last.
  claims: () => true,
  schema: 'goal',
  evidence: (topic, goal) => codeEvidenceOf(topic, goal),
  review: { testFiles: ({ now }, code) => testFileChanges(now.workspace, code) },
  holdsAgent: ({ requiresMet }) => requiresMet,
  needsPerson: false,
  report: (topic, goal, decision) => checksReport(topic, goal, decision),
  lenses: (_topic, _goal, states, verdicts) => [...states, ...verdicts],
  words: {
    unminted: 'not minted',
    caveat:
      'Only an exit code or a printed number was checked, so a skipped or changed test would not show. `goalpost start` pins the tests.',
  },
};
