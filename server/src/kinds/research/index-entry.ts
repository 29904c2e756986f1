// What the index keeps of one file in a folder of findings.
import type { JsonDocument } from '../../base/json/document';
import { attemptedAt, claimOf, flawsOf, foldForSearch, readFinding, type Finding } from './finding';

export interface IndexEntry {
  name: string;
  fileRevision: number;
  finding: Finding | undefined;
  /** What is wrong with the file, if anything that affects its status is. */
  problem: string | undefined;
}

export function entryOf(
  name: string,
  document: JsonDocument,
  fileRevision: number,
  withText: boolean,
): IndexEntry {
  const { value, faults } = document;
  const finding = readFinding(value, name, fileRevision);
  if (finding && withText) finding.text = foldForSearch(claimOf(value));
  let problem = faults[0] ? document.describe(faults[0]) : flawsOf(value)[0]?.message;
  if (finding?.attempted === undefined && attemptedAt(value) !== undefined) {
    problem ??= `attempted_at is ${JSON.stringify(attemptedAt(value))}, which does not start with YYYY-MM-DD, so the finding counts as stale.`;
  }
  return { name, fileRevision, finding, problem };
}
