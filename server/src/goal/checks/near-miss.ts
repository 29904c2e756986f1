// A `verify` that is one slip from a command or a count, and so is judged. It is never read as what it
// resembles: "the API returns 0" may be meant for a judge, and a stored judgement must go on counting.
import { distance } from 'fastest-levenshtein';
import { didYouMean } from '../../base/json/suggest';
import { withoutCodeSpan } from '../../base/shell/code-span';
import { type Comparator, splitExpectation } from '../../base/shell/expectation';
import type { CheckText } from '../../protocol/proof';
import { requireText } from '../../protocol/refusal';
import { quote } from '../../protocol/text';
import { looksCounted } from './counted';
import type { FilterError } from './filters';
import { methodOf, placeholderIn } from './verify';

export interface NearMiss {
  message: string;
  /** The `verify` that was probably meant. */
  meant: string | undefined;
}

/** The patterns below take time that grows with the square of the length. */
const LONGEST_VERIFY = 2000;

const NUMBER = String.raw`(-?\d+(?:\.\d+)?|zero)`;
const LEAD_IN = String.raw`[\s,:]+(?:(?:and|it|which|should|must|will)\s+)*`;

const EXIT = new RegExp(
  String.raw`^([^]+?)${LEAD_IN}(exits?|exited|returns?|→|->)(?:\s+with)?(?:\s+an?)?(?:\s+exit)?(?:\s+(?:code|status))?(?:\s+(?:is|of))?\s*(?:==?|:)?\s*(\d+|zero)$`,
  'i',
);
const SUCCESS = new RegExp(
  String.raw`^([^]+?)${LEAD_IN}(?:pass(?:es)?|succeeds?|is green|exits? (?:cleanly|successfully))$`,
  'i',
);
const COMPARATORS: Record<string, Comparator> = {
  '>=': '>=',
  '=>': '>=',
  '≥': '>=',
  'at least': '>=',
  '<=': '<=',
  '=<': '<=',
  '≤': '<=',
  'at most': '<=',
  '===': '==',
  '==': '==',
  '=': '==',
  exactly: '==',
  '>': '>',
  'more than': '>',
  '<': '<',
  'fewer than': '<',
  'less than': '<',
};
const COMPARATOR = `(${Object.keys(COMPARATORS).join('|')})`;
const PRINT = new RegExp(
  String.raw`^([^]+?)${LEAD_IN}(?:prints?|printed|outputs?):?\s*${COMPARATOR}?\s*${NUMBER}$`,
  'i',
);
const BARE_COMPARISON = new RegExp(String.raw`^([^]+?)\s+${COMPARATOR}\s*${NUMBER}$`, 'i');

/** How a command line starts, where prose would not. */
const PROGRAM =
  /^(?:\.{1,2}\/\S|\S+\.(?:sh|py|mjs)(?:\s|$)|(?:npm|npx|pnpm|yarn|bun|deno|node|python3?|pytest|uv|tox|cargo|mvn|gradle|dotnet|bash|sh|grep|jq|git|tsc|eslint|goalpost count)(?:\s|$)|go (?:test|vet|build)\b|make [\w-]+$|test -)/;

function numberIn(text: string): string {
  return text.toLowerCase() === 'zero' ? '0' : text;
}

/** Without the punctuation and the backticks that prose puts around it. */
function bare(text: string): string {
  return withoutCodeSpan(text.trim().replace(/(?<![.\s/])[.;,!。]$/, '')).replace(/(?<=\d)[.;,!。]$/, '');
}

function respellVerb(text: string): string {
  return text.replace(/(?<=\s)[a-z]{4,7}(?=\s*[<>=≥≤]*\s*[\d.]+$)/i, (word) => {
    // Two edits would turn too many words into one of these.
    const isSwapped = (verb: string): boolean => [...verb].sort().join() === [...word].sort().join();
    return ['exits', 'prints'].find((verb) => isSwapped(verb) || distance(verb, word) === 1) ?? word;
  });
}

function looksLikeCommand(text: string): boolean {
  return /^`[^]*`$/.test(text.trim()) || PROGRAM.test(text);
}

function expectationMeantBy(text: string): string | undefined {
  const [, exiting, verb = '', code = ''] = EXIT.exec(text) ?? [];
  // "GET /health returns 200" speaks of no exit code.
  const isExitCode = /^exit/i.test(verb) || ['0', '1'].includes(numberIn(code));
  if (exiting !== undefined && isExitCode) return `${withoutCodeSpan(exiting)} exits ${numberIn(code)}`;

  const bareComparison = looksLikeCommand(text) ? BARE_COMPARISON.exec(text) : null;
  const [, printing, comparator = '==', number = ''] = PRINT.exec(text) ?? bareComparison ?? [];
  if (printing !== undefined) {
    return `${withoutCodeSpan(printing)} prints ${COMPARATORS[comparator.toLowerCase()]} ${numberIn(number)}`;
  }

  const [, succeeding] = SUCCESS.exec(text) ?? [];
  return succeeding !== undefined && looksLikeCommand(succeeding)
    ? `${withoutCodeSpan(succeeding)} exits 0`
    : undefined;
}

/** The expectation that a text ends in or was meant to, spelt as a check needs it. */
export function respellExpectation(verify: string): string | undefined {
  return expectationMeantBy(respellVerb(bare(verify.replace(/[^\S\n]/gu, ' '))));
}

/** Undefined for what is plainly meant to be judged. */
export function nearMissIn(verify: string): NearMiss | undefined {
  const text = verify.trim();
  if (text.length > LONGEST_VERIFY || methodOf(text).kind !== 'judged') return undefined;

  if (splitExpectation(text)) {
    const placeholder = placeholderIn(text) ?? '';
    return {
      message: `${quote(placeholder)} is read as a blank to fill in, so this is judged and never run. If it is part of the command, start the line with "$ ".`,
      meant: `$ ${text}`,
    };
  }

  const respelt = respellExpectation(text);
  if (respelt !== undefined && methodOf(respelt).kind !== 'judged') {
    return {
      message: `This is judged, and never run or counted. Did you mean ${quote(respelt)}?`,
      meant: respelt,
    };
  }

  const endings = 'it must end in "exits" and a code, or in a comparison such as "prints >= 3"';
  if (/\s(?:exits\s+\d+|prints\s*[<>=]+\s*\d+)\b/.test(text) || looksCounted(bare(text))) {
    return {
      message: `This is judged. To be run or counted, ${endings}, with nothing after.`,
      meant: undefined,
    };
  }
  if (!looksLikeCommand(text) || placeholderIn(text)) return undefined;
  return { message: `This is judged. To be run, ${endings}.`, meant: `${bare(text)} exits 0` };
}

/** A `verify` that runs a line, whatever is in it. One that has an expectation already, however spelt, keeps it. */
export function verifyForCommand(line: string): string {
  const text = line.trim();
  // "exit 1" and "> 2" may be the line's own words.
  const respelt = /\s(?:exits|prints|returns)\b/i.test(text) ? respellExpectation(text) : undefined;
  const verify = splitExpectation(text) ? text : (respelt ?? `${withoutCodeSpan(text)} exits 0`);
  return methodOf(verify).kind === 'judged' ? `$ ${verify}` : verify;
}

/** The check for the `at`-th line given with `--command`. */
export function commandCheck(line: string, at: number): CheckText & { id: string } {
  const verify = verifyForCommand(requireText(line, 'A command'));
  const words = line.toLowerCase().match(/[a-z]+/g) ?? [];
  return { id: [...words.slice(0, 3), at + 1].join('_'), assertion: `${verify}.`, verify };
}

/** The one word by which a `verify` differs from what was meant, where it is just one. */
export function slipIn(verify: string, meant: string | undefined): FilterError | undefined {
  const typed = verify.trim().split(/\s+/);
  const wanted = meant?.split(/\s+/) ?? [];
  const [at, ...others] = typed.flatMap((word, place) => (word === wanted[place] ? [] : [place]));
  if (at === undefined || others.length > 0 || typed.length !== wanted.length) return undefined;

  const word = typed[at] ?? '';
  return {
    word,
    meant: wanted[at],
    message: `${quote(word)} is not understood here.${didYouMean(wanted[at])}`,
  };
}
