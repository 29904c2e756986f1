// A receipt as a file: an in-toto Statement, named by the hash of its content. It is meant to be committed,
// so it holds what decided each check, and never what a command printed.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { contentDigest } from '../../base/json/canonical';
import { JsonDocument } from '../../base/json/document';
import {
  arrayOf,
  isObject,
  numberOf,
  objectOf,
  prettyJson,
  stringOf,
  stringsOf,
} from '../../base/json/values';
import {
  type CheckState,
  checkStatusOf,
  type CheckText,
  type Decision,
  type Easing,
  type Judge,
  verdictOf,
} from '../../protocol/proof';
import { quote } from '../../protocol/text';
import { readStepStatuses, readTestsResult, testsForReceipt } from '../checks/tests-record';
import { followsFromEvidence } from '../checks/verify';
import type { ReceiptSubject } from '../evidence/evidence';
import { checkTextOf, type Goal } from '../goal';
import { checksOf } from '../kind';

const STATEMENT = 'https://in-toto.io/Statement/v1';
const PREDICATE = 'urn:goalpost:proof:1';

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

function receiptName(version: string, document: JsonDocument): string {
  return `proof-${version}-${contentDigest(document).slice(0, 12)}.json`;
}

/** Each key is named, so that nothing new on a check can reach a receipt by accident. The format's `output` is left empty. */
function recordedCheck(check: CheckState): CheckState {
  const { id, kind, status, observed, note, findings, judge, assertion, verify, command } = check;
  const output = check.output === undefined ? undefined : '';
  const tests = check.tests && testsForReceipt(check.tests);
  // Why a task's tests could not be decided may quote what they printed.
  const said = kind === 'tests' && (!tests || tests.doubt) ? 'not decided' : note;
  return {
    id,
    kind,
    status,
    observed,
    note: said,
    findings,
    output,
    judge,
    assertion,
    verify,
    command,
    tests,
    steps: check.steps?.map(({ key, title, dependencies, state, tests: own, current }) => ({
      key,
      title,
      dependencies,
      state,
      tests: own,
      current,
    })),
  };
}

export function isOfTask({ checks }: Decision): boolean {
  return checks.some(({ kind }) => kind === 'tests');
}

/** A line for each subject and each check, since a task's receipt is part of a pull request. */
function compactJson({ predicate, ...statement }: { predicate: object }): string {
  const linesOf = (value: object, indent: string): string[] =>
    Object.entries(value).map(([key, each]: [string, unknown]) => {
      const items = Array.isArray(each) ? each.map((item) => `\n${indent}  ${JSON.stringify(item)}`) : [];
      return `${indent}"${key}": ${items.length > 0 ? `[${items.join(',')}\n${indent}]` : JSON.stringify(each)}`;
    });
  const last = `  "predicate": {\n${linesOf(predicate, '    ').join(',\n')}\n  }`;
  return `{\n${[...linesOf(statement, '  '), last].join(',\n')}\n}\n`;
}

export function receiptFile(
  subjects: readonly ReceiptSubject[],
  predicate: Predicate,
): { name: string; text: string } {
  const statement = {
    _type: STATEMENT,
    subject: subjects.map(({ name, digest, content, id }) => ({
      name,
      digest: { sha256: digest },
      ...(id !== undefined && { annotations: { id, content } }),
    })),
    predicateType: PREDICATE,
    predicate: { ...predicate, checks: predicate.checks.map(recordedCheck) },
  };
  const text = isOfTask(predicate) ? compactJson(statement) : prettyJson(statement);
  return { name: receiptName(predicate.version, new JsonDocument(text, Infinity)), text };
}

export function receiptVersion(name: string): string | undefined {
  return /^proof-(gv-[0-9a-f]{12})-[0-9a-f]{12}\.json$/.exec(name)?.[1];
}

function judgeFrom(value: unknown): Judge | undefined {
  if (!isObject(value)) return undefined;
  const { by, agent, basis, at } = value;
  return {
    by: stringOf(by) ?? '',
    agent: agent === true,
    basis: stringOf(basis) ?? '',
    at: stringOf(at) ?? '',
  };
}

function checkFrom(value: unknown): CheckState {
  const { id, kind, status, observed, note, findings, command, output, judge, tests, steps } =
    objectOf(value);
  return {
    id: stringOf(id) ?? '',
    kind: kind === 'command' || kind === 'counted' || kind === 'tests' || kind === 'steps' ? kind : 'judged',
    status: checkStatusOf(status),
    observed: numberOf(observed) ?? null,
    ...checkTextOf(value),
    note: stringOf(note) ?? '',
    findings: stringsOf(findings),
    command: stringOf(command),
    output: stringOf(output),
    judge: judgeFrom(judge),
    tests: readTestsResult(tests),
    steps: readStepStatuses(steps),
  };
}

function faultIn(
  document: JsonDocument,
  name: string,
  { version, verdict, checks, subjects }: Omit<Receipt, 'fault'>,
): string | undefined {
  const { _type: type, predicateType, predicate } = objectOf(document.value);
  if (document.faults[0]) return `it cannot be read: ${document.describe(document.faults[0])}`;
  if (receiptName(version, document) !== name) return 'it does not hash to its name.';
  if (type !== STATEMENT || predicateType !== PREDICATE || objectOf(predicate).version !== version) {
    return `it is not a proof of ${version}.`;
  }
  const members = new Set(subjects.map(({ id }) => id));
  const citesOnlyMembers = ({ findings = [] }: CheckState): boolean =>
    findings.every((id) => members.has(id));
  const unfounded = checks.find((check) => !followsFromEvidence(check) || !citesOnlyMembers(check));
  if (unfounded) return `the status of ${quote(unfounded.id)} does not follow from its evidence.`;
  return verdict === verdictOf(checks) ? undefined : 'its verdict does not follow from its checks.';
}

export function readReceipt(document: JsonDocument, path: string): Receipt {
  const { subject, predicate } = objectOf(document.value);
  const { verdict, checks, at, sequence, git, exclusions, eased } = objectOf(predicate);
  const receipt = {
    path,
    version: receiptVersion(basename(path)) ?? '',
    verdict: checkStatusOf(verdict),
    checks: arrayOf(checks).map(checkFrom),
    at: stringOf(at) ?? '',
    sequence: numberOf(sequence) ?? 0,
    git: isObject(git) ? { commit: stringOf(git.commit) ?? null, clean: git.clean === true } : null,
    exclusions: arrayOf(exclusions)
      .map(objectOf)
      .map(({ id, reason }) => ({ id: stringOf(id) ?? '', reason: stringOf(reason) ?? null })),
    eased: arrayOf(eased)
      .map(objectOf)
      .map(({ version, id, before, after, agent }) => ({
        version: stringOf(version) ?? '',
        id: stringOf(id) ?? '',
        before: checkTextOf(before),
        after: after ? checkTextOf(after) : null,
        ...(agent === true && { agent: true as const }),
      })),
    subjects: arrayOf(subject)
      .map(objectOf)
      .map(({ name, digest, annotations }) => ({
        name: stringOf(name) ?? '',
        digest: stringOf(objectOf(digest).sha256) ?? '',
        content: stringOf(objectOf(annotations).content),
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
