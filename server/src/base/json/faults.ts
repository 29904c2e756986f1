// Why a text is not JSON, in words that say how to fix it.
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Span } from '../../protocol/span';
import { MAX_DEPTH, MIB } from './limits';

/** Why a text has no value. */
export interface Fault {
  kind: 'syntax' | 'unreadable' | 'limit';
  message: string;
  span: Span;
  /** Set where deleting the span fixes it. */
  removable?: 'comment' | 'comma';
  /** Set where a comma is all that is missing. */
  commaAt?: number;
}

const START: Span = { start: 0, end: 0 };
const MOST_FAULTS = 1000;
const CONFLICT = /^<{7}(?: .*)?$/m;

export function tooLarge(limit: number): Fault {
  return {
    kind: 'limit',
    span: START,
    message: `The file is over ${limit / MIB} MiB, the most that Goalpost reads.`,
  };
}

export function tooDeep(at: number): Fault {
  return {
    kind: 'limit',
    span: { start: at, end: at + 1 },
    message: `Nested deeper than ${MAX_DEPTH} levels, the most that Goalpost reads.`,
  };
}

export function unreadable(message: string): Fault {
  return { kind: 'unreadable', span: START, message };
}

const EXPLANATIONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidNumberFormat: 'This is not a JSON number.',
  UnexpectedEndOfNumber: 'This number is unfinished.',
  PropertyNameExpected: 'Expected a key in double quotes.',
  ValueExpected: 'Expected a value.',
  ColonExpected: 'Expected a colon after the key.',
  CommaExpected: 'Expected a comma before this.',
  CloseBraceExpected: 'An object is never closed: add "}".',
  CloseBracketExpected: 'A list is never closed: add "]".',
  EndOfFileExpected: 'The JSON has already ended: a file holds one value. Remove what follows it.',
  UnexpectedEndOfString: 'This string is not closed on its line: add a quote, or write a line break as \\n.',
  InvalidUnicode: 'A \\u escape needs four hex digits.',
  InvalidEscapeCharacter: 'This string has an escape that JSON lacks: write a backslash as \\\\.',
  InvalidCharacter: 'This string holds a raw tab or control character: write a tab as \\t.',
};

function explainToken(token: string): string | undefined {
  const first = token.codePointAt(0) ?? 0;
  if (token.includes('\0') && !token.startsWith('"')) {
    return 'The file holds NUL bytes, so it is not UTF-8 text. Save it as UTF-8.';
  }
  if (/^[“”„‘’«»]/.test(token)) return 'A curly quote is not JSON: use a straight double quote (").';
  if (token.startsWith("'")) return 'A single quote is not JSON: use a double quote (").';
  if (token.startsWith('```')) return 'A Markdown code fence is not JSON: remove the ``` lines.';
  if (/^(?![ \t\r\n])[\p{Z}\p{C}]/u.test(token)) {
    return `The invisible character U+${first.toString(16).toUpperCase().padStart(4, '0')} is not JSON white space: remove it.`;
  }
  return undefined;
}

function explain(text: string, error: ReturnType<typeof printParseErrorCode>, span: Span): Fault {
  const token = text.slice(span.start, span.end);
  if (error === 'InvalidCommentToken') {
    return { kind: 'syntax', span, removable: 'comment', message: 'A comment is not JSON: remove it.' };
  }
  if (token === '}' || token === ']') {
    const comma = text.slice(0, span.start).trimEnd().length - 1;
    if (text[comma] === ',') {
      return {
        kind: 'syntax',
        span: { start: comma, end: comma + 1 },
        removable: 'comma',
        message: 'A trailing comma is not JSON: remove it.',
      };
    }
  }
  const leadingZero =
    /^\d/.test(token) && text[span.start - 1] === '0' ? 'A JSON number cannot start with 0.' : undefined;
  const message =
    explainToken(token) ??
    leadingZero ??
    EXPLANATIONS[error] ??
    'This is not JSON: text needs double quotes, and true, false and null are lower case.';
  const commaAt =
    message === EXPLANATIONS.CommaExpected ? text.slice(0, span.start).trimEnd().length : undefined;
  return { kind: 'syntax', span, message, commaAt };
}

class DepthExceeded extends Error {
  constructor(readonly offset: number) {
    super();
  }
}

/** Explains text that JSON.parse refused: each comment and trailing comma, up to the first other fault. */
export function syntaxFaults(text: string): Fault[] {
  const faults: Fault[] = [];
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_DEPTH) throw new DepthExceeded(offset);
  };
  const leave = (): void => void depth--;
  const onError = (code: number, offset: number, length: number): void => {
    const last = faults.at(-1);
    if (faults.length >= MOST_FAULTS || (last && !last.removable)) return;
    const fault = explain(text, printParseErrorCode(code), {
      start: offset,
      end: Math.min(offset + length, text.length),
    });
    if (fault.span.start !== last?.span.start) faults.push(fault);
  };
  try {
    visit(
      text,
      { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof DepthExceeded) return [tooDeep(error.offset)];
    throw error;
  }
  const conflict = CONFLICT.exec(text);
  if (conflict) {
    const span = { start: conflict.index, end: conflict.index + conflict[0].length };
    return [
      {
        kind: 'syntax',
        span,
        message: 'An unresolved merge conflict: keep the right lines and remove the markers.',
      },
    ];
  }
  if (text.trim() === '') return [{ kind: 'syntax', span: START, message: 'The file is empty.' }];
  return faults.length > 0 ? faults : [{ kind: 'syntax', span: START, message: 'This is not JSON.' }];
}

export function hasConflict(text: string | undefined): boolean {
  return CONFLICT.test(text ?? '');
}
