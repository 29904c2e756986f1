// What deciding one check gives, whatever its kind.
import type { CheckState } from '../../protocol/proof';

export type CheckResult = Pick<
  CheckState,
  'status' | 'observed' | 'note' | 'findings' | 'output' | 'judge' | 'current' | 'tests'
>;

export function undecided(note: string): CheckResult {
  return { status: 'unknown', observed: null, note };
}
