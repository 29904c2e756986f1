import type { JsonDocument } from '../json/document';
import { attemptedAt, claimOf, flawsOf, folded, readFinding, type Finding } from './finding';

export interface IndexEntry {
  name: string;
  stamp: number;
  finding: Finding | undefined;
  /** What is wrong with the file, if anything that affects its standing is. */
  trouble: string | undefined;
}

export function entryOf(name: string, document: JsonDocument, stamp: number, withText: boolean): IndexEntry {
  const { value, faults } = document;
  const finding = readFinding(value, name, stamp);
  if (finding && withText) finding.text = folded(claimOf(value));
  let trouble = faults[0] ? document.describe(faults[0]) : flawsOf(value)[0]?.message;
  if (finding?.attempted === undefined && attemptedAt(value) !== undefined) {
    trouble ??= `attempted_at is ${JSON.stringify(attemptedAt(value))}, which does not start with YYYY-MM-DD, so the finding counts as stale.`;
  }
  return { name, stamp, finding, trouble };
}
