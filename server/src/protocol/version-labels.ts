// How a version is labelled in a history.
import { proofInWords } from './proof';
import type { LogEntry } from './results';
import { count } from './text';

/** What sets a version apart in a list of them. */
export function labelsOf({
  current,
  retired,
  forked,
  supersedes,
  path,
  proof,
  eased,
  parents,
}: LogEntry): string[] {
  return [
    proof !== null && proofInWords(proof),
    eased.length > 0 && `eased ${count(eased.length, 'check')}`,
    current && 'current',
    retired && 'retired',
    forked && `forked from ${supersedes}`,
    parents.length > 1 && `merge of ${parents.join(' and ')}`,
    path === null && 'no snapshot',
  ].filter((mark) => mark !== false);
}
