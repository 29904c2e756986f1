// A pipeline hides the failure of every program but its last. Some such failures are no failure at all:
// `grep … | wc -l` rightly prints 0. This tells them apart, from the exit codes and the line's own words.
import parseShell from 'shell-quote/parse';

export interface HiddenFailure {
  /** Undefined where the line does not show which program it was. */
  program: string | undefined;
  code: number;
  /** It did not fail: `head` stopped reading, which ended it before it was done. */
  wasCutShort: boolean;
}

/** A program and its arguments. */
type Stage = string[];

/** These exit 1 to say that they found no match, or found a difference. */
const SEARCHES = /^(?:[efz]?grep|rg|ag|ack|pgrep|diff|cmp)$/;
/** What xargs exits with when its program has exited 1. */
const XARGS_PASSED_ON = 123;
const SIGPIPE = 141;

/** Words that come before a program, or that close a group. A group's code is that of its last program. */
const PREFIX = /^(?:!|\{|if|then|elif|else|while|until|do|time|\w+=.*)$/;
const CLOSER = /^(?:\}|done|fi)$/;

function pipelinesIn(command: string): Stage[][] {
  const pipelines: Stage[][] = [];
  const nested: Stage[][] = [];
  let after: 'separator' | 'pipe' | 'word' = 'separator';
  for (const token of command
    .split('\n')
    .flatMap((line) => [...parseShell(line, (name) => `$${name}`), { op: ';' }])) {
    if (typeof token !== 'string') {
      const operator = 'op' in token ? token.op : '';
      if (operator === '|' || operator === '|&') after = 'pipe';
      else if (after !== 'pipe' && [';', '&&', '||', '&', '('].includes(operator)) after = 'separator';
      continue;
    }
    // Within quotes, a substitution is one word.
    if (token.includes('$(') && token !== command) {
      nested.push(...pipelinesIn(token.slice(token.indexOf('$(') + 1)));
    }
    if (after !== 'word' && (PREFIX.test(token) || CLOSER.test(token))) continue;

    if (after === 'separator') pipelines.push([]);
    if (after !== 'word') pipelines.at(-1)?.push([]);
    pipelines.at(-1)?.at(-1)?.push(token);
    after = 'word';
  }
  return [...pipelines, ...nested];
}

function programOf(stage: Stage | undefined): string | undefined {
  return stage?.[0]?.replace(/^.*\//, '');
}

function foundNothing(stage: Stage = [], code: number): boolean {
  const program = programOf(stage) ?? '';
  if (program === 'xargs') return code === XARGS_PASSED_ON && stage.some((word) => SEARCHES.test(word));
  return code === 1 && SEARCHES.test(program === 'git' ? (stage[1] ?? '') : program);
}

function failureAt(candidates: readonly Stage[][], at: number, code: number): HiddenFailure | undefined {
  const programs = new Set(candidates.map((stages) => programOf(stages[at])));
  const program = programs.size === 1 ? [...programs][0] : undefined;
  if (code === SIGPIPE) {
    const endsInHead = candidates.some((stages) => programOf(stages.at(-1)) === 'head');
    return endsInHead ? { program, code, wasCutShort: true } : undefined;
  }

  // The codes do not say which pipeline they are from, so each that could be it must excuse them.
  const isExcused = candidates.length > 0 && candidates.every((stages) => foundNothing(stages[at], code));
  return code === 0 || isExcused ? undefined : { program, code, wasCutShort: false };
}

/** `reports` has the exit codes of each pipeline that ran. Real failures come first. */
export function hiddenFailures(command: string, reports: readonly number[][]): HiddenFailure[] {
  const pipelines = reports.length > 0 ? pipelinesIn(command) : [];
  const failures = reports.flatMap((codes) => {
    const candidates = pipelines.filter(({ length }) => length === codes.length);
    return codes.slice(0, -1).flatMap((code, at) => failureAt(candidates, at, code) ?? []);
  });
  return failures.sort((a, b) => Number(a.wasCutShort) - Number(b.wasCutShort));
}
