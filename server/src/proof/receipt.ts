// A receipt is an in-toto Statement, named by its own hash.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { holds } from '../checks/expectation';
import { methodOf } from '../checks/verify';
import { checksOf, checkTextOf, type Goal } from '../goal/goal';
import { sha256 } from '../json/canonical';
import type { JsonDocument } from '../json/document';
import { arrayOf, isObject, numberOf, objectOf, prettyJson, stringOf, stringsOf } from '../json/values';
import {
  verdictOf,
  type CheckState,
  type CheckStatus,
  type CheckText,
  type Decision,
  type Easing,
} from '../protocol/proof';
import { quote } from '../protocol/text';

const [STATEMENT, PREDICATE] = ['https://in-toto.io/Statement/v1', 'urn:goalpost:proof:1'];

export interface ReceiptSubject {
  /** Its path in the topic. */
  name: string;
  digest: string;
  /** Absent for the snapshot. */
  id: string | undefined;
}

export interface Predicate extends Decision {
  at: string;
  /** Orders receipts of one version that were written in the same second. */
  sequence: number;
  git: { commit: string | null; clean: boolean } | null;
  exclusions: { id: string; reason: string | null }[];
  eased: Easing[];
}

export interface Receipt extends Predicate {
  path: string;
  subjects: ReceiptSubject[];
  /** Why it cannot be believed, as far as the file alone shows. */
  fault: string | undefined;
}

/** Git may change line ends on the way to another machine. */
export function digestOf(source: string): string {
  return sha256(source.replaceAll('\r\n', '\n'));
}

export function receiptText(subjects: readonly ReceiptSubject[], predicate: Predicate): string {
  const subject = subjects.map(({ name, digest, id }) => ({
    name,
    digest: { sha256: digest },
    ...(id !== undefined && { annotations: { id } }),
  }));
  return prettyJson({ _type: STATEMENT, subject, predicateType: PREDICATE, predicate });
}

export function receiptName(version: string, text: string): string {
  return `proof-${version}-${digestOf(text).slice(0, 12)}.json`;
}

export function receiptVersion(name: string): string | undefined {
  return /^proof-(gv-[0-9a-f]{12})-[0-9a-f]{12}\.json$/.exec(name)?.[1];
}

function statusFrom(value: unknown): CheckStatus {
  return value === 'met' || value === 'unmet' ? value : 'unknown';
}

function checkFrom(value: unknown): CheckState {
  const { id, status, observed, note, findings, output, judge } = objectOf(value);
  const [text, { by, agent, basis, at }] = [checkTextOf(value), objectOf(judge)];
  return {
    id: stringOf(id) ?? '',
    kind: methodOf(text.verify).kind,
    status: statusFrom(status),
    observed: numberOf(observed) ?? null,
    ...text,
    note: stringOf(note) ?? '',
    findings: stringsOf(findings),
    output: stringOf(output),
    judge: isObject(judge)
      ? {
          by: stringOf(by) ?? '',
          agent: agent === true,
          basis: stringOf(basis) ?? '',
          at: stringOf(at) ?? '',
        }
      : undefined,
  };
}

function followsFromEvidence(
  { verify, status, observed, findings = [], judge }: CheckState,
  members: Set<string | undefined>,
): boolean {
  const method = methodOf(verify);
  if (status === 'unknown') return true;
  if (!findings.every((id) => members.has(id))) return false;
  if (method.kind === 'judged') return judge !== undefined;
  return (
    observed !== null &&
    holds(method.expectation, observed) === (status === 'met') &&
    (method.kind === 'command' || new Set(findings).size === observed)
  );
}

function faultIn(
  document: JsonDocument,
  name: string,
  { version, verdict, checks, subjects }: Omit<Receipt, 'fault'>,
): string | undefined {
  const { _type: type, predicateType, predicate } = objectOf(document.value);
  if (document.faults[0]) return `it cannot be read: ${document.describe(document.faults[0])}`;
  if (receiptName(version, document.text) !== name) return 'it does not hash to its name.';
  if (type !== STATEMENT || predicateType !== PREDICATE || objectOf(predicate).version !== version)
    return `it is not a proof of ${version}.`;
  const members = new Set(subjects.map(({ id }) => id));
  const unfounded = checks.find((check) => !followsFromEvidence(check, members));
  if (unfounded) return `the status of ${quote(unfounded.id)} does not follow from its evidence.`;
  return verdict === verdictOf(checks) ? undefined : 'its verdict does not follow from its checks.';
}

export function readReceipt(document: JsonDocument, path: string): Receipt {
  const { subject, predicate } = objectOf(document.value);
  const { verdict, checks, at, sequence, git, exclusions, eased } = objectOf(predicate);
  const receipt = {
    path,
    version: receiptVersion(basename(path)) ?? '',
    verdict: statusFrom(verdict),
    checks: arrayOf(checks).map(checkFrom),
    at: stringOf(at) ?? '',
    sequence: numberOf(sequence) ?? 0,
    git: isObject(git) ? { commit: stringOf(git.commit) ?? null, clean: git.clean === true } : null,
    exclusions: arrayOf(exclusions)
      .map(objectOf)
      .map(({ id, reason }) => ({ id: stringOf(id) ?? '', reason: stringOf(reason) ?? null })),
    eased: arrayOf(eased)
      .map(objectOf)
      .map(({ version, id, before, after }) => ({
        version: stringOf(version) ?? '',
        id: stringOf(id) ?? '',
        before: checkTextOf(before),
        after: after ? checkTextOf(after) : null,
      })),
    subjects: arrayOf(subject)
      .map(objectOf)
      .map(({ name, digest, annotations }) => ({
        name: stringOf(name) ?? '',
        digest: stringOf(objectOf(digest).sha256) ?? '',
        id: stringOf(objectOf(annotations).id),
      })),
  };
  return { ...receipt, fault: faultIn(document, basename(path), receipt) };
}

export function decidesChecksOf({ checks }: Receipt, goal: Goal): boolean {
  const texts = (list: readonly (CheckText & { id: string })[]): string[][] =>
    list.map(({ id, assertion, verify }) => [id, assertion, verify]);
  return isDeepStrictEqual(texts(checks), texts(checksOf(goal)));
}
