// Diagnostics that come from checking itself, and from no rule.
import type { Description } from './rule';

export const MOST_PER_RULE = 100;

export const capped: Description = {
  code: 'goalpost/capped',
  severity: 'info',
  explanation: `A rule found more than ${MOST_PER_RULE} problems in one file, and the rest are not listed. Fix these to see more.`,
};

export const internal: Description = {
  code: 'goalpost/internal',
  severity: 'error',
  explanation:
    'A check failed because of a fault in Goalpost. It is an error so that a file that was not checked never passes as clean.',
};

export const unlistedFolder: Description = {
  code: 'goalpost/unlisted',
  severity: 'error',
  explanation: 'Raised by `lint`. A folder cannot be listed, so whatever is in it was not checked.',
};
