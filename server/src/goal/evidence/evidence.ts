// What a verdict rests on: a goal's findings, the code, or both. "Has anything changed?" is asked here alone.
// A result counts only while its fingerprint is the current one.
import { basename } from 'node:path';
import { differingNames } from '../../change/code-listing';
import { listed } from '../../protocol/text';

/** A name for some evidence by its content, or why there can be none. */
export type Fingerprint =
  | { value: string }
  | {
      value: undefined;
      reason: string;
      /** Nothing is wrong: there is just no repository. A result is then true of the moment it ran. */
      isUntracked?: boolean;
    };

/** Something that a receipt names by its digest. */
export interface ReceiptSubject {
  /** A path in the goal's folder, or `code`. */
  name: string;
  /** Of a file's text, with CRLF read as LF; or the code's fingerprint. */
  digest: string;
  /** Of a finding's value, whatever its white space. Absent where that is `digest` too. */
  content?: string | undefined;
  /** A finding's id. */
  id: string | undefined;
}

/** What a receipt says of the evidence that it was made on. */
export interface RecordedEvidence {
  path: string;
  subjects: readonly ReceiptSubject[];
  git: { commit: string | null; clean: boolean } | null;
}

export interface EvidenceChange {
  of: 'finding' | 'code';
  /** A finding's id, or a file's path. */
  name: string;
  how: 'added' | 'changed' | 'archived' | 'missing';
}

/** The evidence at one moment. */
export interface Observation {
  fingerprint: Fingerprint;
  /** By path, something for each file of one sort that differs once the file does. */
  files(of: EvidenceChange['of']): ReadonlyMap<string, string> | undefined;
}

export interface Evidence {
  /** Looks at it afresh. */
  observe(): Promise<Observation>;
  /** Finds out whatever the next two would otherwise have to call unknown. */
  load(receipt?: RecordedEvidence): Promise<void>;
  /** As it was last seen. This never waits, so a keystroke may ask. */
  fingerprint(): Fingerprint;
  /** Its files that have unsaved edits, of which the fingerprint says nothing. */
  unsaved(): string[];
  /** The fingerprint that it had when a receipt was made. */
  fingerprintIn(receipt: RecordedEvidence): Fingerprint;
  /** What a receipt records: each finding, or the code. */
  subjects(): ReceiptSubject[];
  /** As far as they can be named. */
  changesSince(receipt: RecordedEvidence): Promise<EvidenceChange[]>;
  /** Such as "the code", for messages. */
  readonly noun: string;
}

export type Currency = { current: true } | { current: false | null; reason: string };

/** Whether something made on the fingerprint `then` still counts. Null where that cannot be known. */
export function currencyOf(evidence: Evidence, then: Fingerprint): Currency {
  const now = evidence.fingerprint();
  if (now.value === undefined) return { current: null, reason: now.reason };
  if (then.value === undefined) return { current: null, reason: then.reason };
  if (now.value !== then.value) return { current: false, reason: `${evidence.noun} changed since` };

  const unsaved = evidence.unsaved().map((path) => basename(path));
  if (unsaved.length === 0) return { current: true };
  return {
    current: null,
    reason: `${listed(unsaved, 3)} ${unsaved.length === 1 ? 'has' : 'have'} unsaved edits`,
  };
}

/** The files of one sort that were written between two observations. */
export function filesChangedBetween(
  before: Observation,
  after: Observation,
  of: EvidenceChange['of'],
): string[] {
  const then = before.files(of);
  const now = after.files(of);
  return then && now ? differingNames(then, now) : [];
}
