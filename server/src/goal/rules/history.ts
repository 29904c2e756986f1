// These compare two commits rather than read one file, so `lint --since` raises them.
import type { Description } from '../../core/rule';

export const HISTORY = {
  snapshotChanged: {
    code: 'history/snapshot-changed',
    severity: 'error',
    explanation:
      'Raised by `lint --since`. A snapshot that was valid at that commit has been changed or removed. Snapshots are only ever added.',
  },
  versionReplaced: {
    code: 'history/version-replaced',
    severity: 'error',
    explanation:
      'Raised by `lint --since`. goal.json held a version at that commit, and now neither it nor a snapshot does. `goalpost recover` brings it back from git.',
  },
  originRewritten: {
    code: 'history/origin-rewritten',
    severity: 'error',
    explanation:
      "Raised by `lint --since`. A finding's `gathered_under` has been changed or removed since that commit. It is written once.",
  },
  findingRemoved: {
    code: 'history/finding-removed',
    severity: 'error',
    explanation:
      'Raised by `lint --since`. A finding that serves a live version is gone, and is in neither archive/ nor quarantine/.',
  },
  logRewritten: {
    code: 'history/log-rewritten',
    severity: 'error',
    explanation:
      'Raised by `lint --since`. goals/lineage.jsonl, or a line of it, has been changed or removed. Lines are only ever added.',
  },
  membersRemoved: {
    code: 'history/members-removed',
    severity: 'error',
    explanation:
      'Raised by `lint --since`. A members file is gone. It is the record of what its version had then, and may hold exclusions.',
  },
  receiptChanged: {
    code: 'history/receipt-changed',
    severity: 'error',
    explanation:
      'Raised by `lint --since`. A receipt that was valid at that commit has been changed or removed.',
  },
} satisfies Record<string, Description>;
