// What a check requires of an exit code or a number, and when one requirement implies another.

export type Comparator = '>=' | '>' | '==' | '<=' | '<';

/** What a command must do: exit with a code, or print a number. */
export interface Expectation {
  of: 'exits' | 'prints';
  comparator: Comparator;
  value: number;
}

export const EXITS_ZERO: Expectation = { of: 'exits', comparator: '==', value: 0 };

export function holds({ comparator, value }: Expectation, observed: number): boolean {
  return {
    '>=': observed >= value,
    '>': observed > value,
    '==': observed === value,
    '<=': observed <= value,
    '<': observed < value,
  }[comparator];
}

/** Whether every number that meets `strict` meets `loose`. With `whole`, only whole numbers can be observed. */
export function implies(strict: Expectation, loose: Expectation, onlyIntegers: boolean): boolean {
  if (strict.of !== loose.of) return false;
  const { comparator, value } = strict;
  if (comparator === '==') return holds(loose, value);
  if (comparator[0] !== loose.comparator[0]) return false;
  if (comparator.endsWith('=')) return holds(loose, value);
  if (onlyIntegers) return holds(loose, comparator === '>' ? Math.floor(value) + 1 : Math.ceil(value) - 1);
  return value === loose.value || holds(loose, value);
}

/** Such as "8 of 20". */
export function progressInWords({ of, comparator, value }: Expectation, observed: number): string {
  if (of === 'exits') return observed === value ? `exit ${observed}` : `exit ${observed}, not ${value}`;
  const wanted = { '>=': '', '>': 'more than ', '==': 'exactly ', '<=': 'at most ', '<': 'fewer than ' }[
    comparator
  ];
  return `${observed} of ${wanted}${value}`;
}

/** The last line that is not blank, if it is a number. */
export function printedNumber(output: string): number | undefined {
  const line =
    output
      .trimEnd()
      .split(/[\r\n]/)
      .at(-1)
      ?.trim() ?? '';
  return /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(line) && Number.isFinite(Number(line))
    ? Number(line)
    : undefined;
}

const EXPECTATION = /\s(?:exits\s+(\d+)|prints\s*(>=|<=|==|>|<|=)\s*(-?\d+(?:\.\d+)?))$/;

/** The expectation that a `verify` ends in, and the text before it. */
export function splitExpectation(verify: string): { before: string; expectation: Expectation } | undefined {
  const text = verify.trim();
  const found = EXPECTATION.exec(text);
  if (!found) return undefined;

  const [, code, sign = '==', number] = found;
  const expectation: Expectation = {
    of: code === undefined ? 'prints' : 'exits',
    comparator: (sign === '=' ? '==' : sign) as Comparator,
    value: Number(code ?? number),
  };
  return { before: text.slice(0, found.index).trim(), expectation };
}
