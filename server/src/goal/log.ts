// The format of goals/lineage.jsonl: reading it, adding to it, and joining two copies. Lines are only ever
// added.
import {
  arrayOf,
  jsonLines,
  type JsonObject,
  numberOf,
  objectOf,
  stringOf,
  stringsOf,
} from '../base/json/values';
import type { PinnedFiles } from '../change/pinned-tests';
import { isoSecond } from '../protocol/dates';
import type { CheckText } from '../protocol/proof';
import type { Span } from '../protocol/span';
import type { Dispute, Finish, TestId } from '../protocol/tests';
import { pinnedFilesOf, testIdsOf } from './checks/tests-record';
import { checkTextOf, revisionOf, type Step, versionIdOf } from './goal';

/** The format of each kind of line. A kind keeps the format that it was born with. */
const FORMATS = {
  minted: 1,
  retired: 1,
  revived: 1,
  excluded: 2,
  included: 2,
  judged: 2,
  eased: 2,
  reverified: 2,
  merged: 2,
  disputed: 3,
  answered: 3,
  finished: 3,
  claimed: 4,
} as const;
const NEWEST_FORMAT = 4;
const MARKER = /^(?:<{7}|={7}|>{7}|\|{7})/;

export type ExclusionEvent = {
  event: 'excluded' | 'included';
  version: string;
  finding: string;
  reason?: string;
};

/** A finding as a judge saw it. */
export interface Cited {
  id: string;
  claim: string;
  verdict: string | null;
}

export type Judgement = {
  event: 'judged';
  version: string;
  check: string;
  met: boolean;
  basis: string;
  by: string;
  agent: boolean;
  findings: Cited[];
} & CheckText;

/** A step was said to be done. It pins its tests' files as an acceptance does. */
export type Claim = {
  event: 'claimed';
  version: string;
  /** Its key then, and the digest of its words, by which it is known. */
  step: string;
  words: string;
  tests: TestId[];
  files: PinnedFiles;
  pinned: string[];
  base?: string | undefined;
  /** The fingerprint of the code that it was made on. */
  code?: string | undefined;
  /** How many acceptances the task had. */
  acceptances: number;
};

export type LogEvent =
  | ({ event: 'minted' } & Step)
  | { event: 'retired' | 'revived'; version: string }
  | { event: 'merged'; version: string; parents: string[] }
  | ExclusionEvent
  | Judgement
  | Claim

  /** `met` is how the check stood when the version eased it. */
  | {
      event: 'eased';
      version: string;
      check: string;
      met: boolean;
      before: CheckText;
      after: CheckText | null;
      /** No person was shown to have made it. */
      agent?: true;
      /** It only excused what failed on the base, before any work. From a person that is no easing. */
      before_work?: true;
    }
  | ({ event: 'disputed'; version: string } & Omit<Dispute, 'at'>)
  /** `disputes` has their ids. */
  | { event: 'answered'; version: string; disputes: string[] }
  /** `receipt` names the one that shows it met. */
  | { event: 'finished'; version: string; as: Finish; receipt: string | null; agent?: true }
  /** `replaced` is the verification that a new one took the place of. */
  | { event: 'reverified'; version: string; finding: string; replaced: unknown };

function judgementIn(line: JsonObject, version: string, check: string): Judgement {
  const findings = arrayOf(line.findings)
    .map(objectOf)
    .map(({ id, claim, verdict }) => ({
      id: stringOf(id) ?? '',
      claim: stringOf(claim) ?? '',
      verdict: stringOf(verdict) ?? null,
    }));
  return {
    event: 'judged',
    version,
    check,
    ...checkTextOf(line),
    met: line.met === true,
    basis: stringOf(line.basis) ?? '',
    by: stringOf(line.by) ?? '',
    agent: line.agent === true,
    findings,
  };
}

export interface Log {
  events: (LogEvent & { at: string })[];
  unreadable: { span: Span; message: string }[];
}

function eventOf(line: JsonObject): LogEvent | undefined {
  const version = versionIdOf(line.version);
  const finding = stringOf(line.finding);
  const reason = stringOf(line.reason);
  const check = stringOf(line.check);
  const event = line.event as keyof typeof FORMATS;
  if (!version || line.format === undefined || line.format !== FORMATS[event]) return undefined;
  switch (event) {
    case 'minted':
      return {
        event,
        version,
        supersedes: versionIdOf(line.supersedes) ?? null,
        revision: revisionOf(line.revision),
      };
    case 'retired':
    case 'revived':
      return { event, version };
    case 'merged':
      return { event, version, parents: stringsOf(line.parents).filter(versionIdOf) };
    case 'judged':
      return check === undefined ? undefined : judgementIn(line, version, check);
    case 'eased':
      return check === undefined
        ? undefined
        : {
            event,
            version,
            check,
            met: line.met === true,
            before: checkTextOf(line.before),
            after: line.after ? checkTextOf(line.after) : null,
            ...(line.before_work === true && { before_work: true }),
            ...(line.agent === true && { agent: true }),
          };
    case 'disputed':
      return {
        event,
        version,
        id: stringOf(line.id) ?? '',
        check: check ?? null,
        reason: reason ?? '',
        by: stringOf(line.by) ?? '',
        agent: line.agent === true,
      };
    case 'claimed':
      return {
        event,
        version,
        step: stringOf(line.step) ?? '',
        words: stringOf(line.words) ?? '',
        tests: testIdsOf(line.tests),
        files: pinnedFilesOf(line.files),
        pinned: stringsOf(line.pinned),
        base: stringOf(line.base),
        code: stringOf(line.code),
        acceptances: numberOf(line.acceptances) ?? 0,
      };
    case 'answered':
      return { event, version, disputes: stringsOf(line.disputes) };
    case 'finished':
      return {
        event,
        version,
        as: line.as === 'met' ? 'met' : 'abandoned',
        receipt: stringOf(line.receipt) ?? null,
        ...(line.agent === true && { agent: true }),
      };
    case 'reverified':
      return finding === undefined ? undefined : { event, version, finding, replaced: line.replaced };
    case 'excluded':
    case 'included':
      return finding === undefined ? undefined : { event, version, finding, ...(reason && { reason }) };
  }
}

function lineProblem(line: string, value: JsonObject | undefined): string {
  if (MARKER.test(line)) return 'a merge conflict marker. `goalpost merge` keeps the lines of both sides.';
  return (numberOf(value?.format) ?? 0) > NEWEST_FORMAT ? 'written by a newer Goalpost.' : 'not a log entry.';
}

export function readLog(text: string): Log {
  const log: Log = { events: [], unreadable: [] };
  for (const { span, value } of jsonLines(text)) {
    const event = value && eventOf(value);
    if (event) log.events.push({ ...event, at: stringOf(value.at) ?? '' });
    else log.unreadable.push({ span, message: lineProblem(text.slice(span.start, span.end), value) });
  }
  return log;
}

export function appendToLog(text: string, events: readonly LogEvent[], now: number): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = events.map(
    ({ event, version, ...rest }) =>
      JSON.stringify({ format: FORMATS[event], event, version, at: isoSecond(now), ...rest }) + eol,
  );
  return text + (text === '' || text.endsWith('\n') ? '' : eol) + lines.join('');
}

/** The entries of a log that a later text of it no longer has. Conflict markers and torn lines may go. */
export function lostLines(before: string, after: string): string[] {
  const entries = (text: string): string[] =>
    jsonLines(text).flatMap(({ value }) => (value ? [JSON.stringify(value)] : []));
  const kept = new Set(entries(after));
  return entries(before).filter((line) => !kept.has(line));
}

/** Every line of several texts of one log, once each and without conflict markers. */
export function joinLogs(texts: readonly string[]): string {
  const joined: string[] = [];
  const timesJoined = new Map<string, number>();
  for (const text of texts) {
    // Within one text a line may rightly stand twice, as an exclusion made, lifted and made again does.
    const timesHere = new Map<string, number>();
    for (const line of text.split(/\r?\n/)) {
      if (line.trim() === '' || MARKER.test(line)) continue;
      const times = (timesHere.get(line) ?? 0) + 1;
      timesHere.set(line, times);
      if (times <= (timesJoined.get(line) ?? 0)) continue;
      timesJoined.set(line, times);
      joined.push(line);
    }
  }

  const eol = texts.some((text) => text.includes('\r\n')) ? '\r\n' : '\n';
  return joined.map((line) => line + eol).join('');
}
