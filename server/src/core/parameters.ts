// An operation's arguments, said once. Types, validation, flags and JSON Schema all come from these.
import { resolve } from 'node:path';
import { canonicalPath } from '../base/host/canonical-path';
import { objectOf, stringsOf, type JsonObject } from '../base/json/values';
import { Refusal } from '../protocol/refusal';

export interface Parameter<T = unknown> {
  type: 'string' | 'array' | 'boolean' | 'number';
  help: string;
  /** As a usage line writes it: `<file>` or `--at <version>`. Absent where the command line has no such thing. */
  cli?: string;
  optional?: boolean;
  /** The command line insists on it, though other adapters need not. */
  mandatory?: boolean;
  /** What it names. A path is made absolute, and an editor may give a document in place of any of these. */
  names?: 'topic' | 'file' | 'finding' | 'path';
  /** It may look like a path, and is still not the topic. */
  mayBePath?: boolean;
  choices?: readonly string[];
  /** Never set. It carries the type. */
  value?: T;
}

export type Parameters = Record<string, Parameter>;
type ValueOf<P> = P extends Parameter<infer T> ? T : never;
export type Arguments<P extends Parameters> = {
  [Key in keyof P as P[Key] extends { optional: true } ? never : Key]: ValueOf<P[Key]>;
} & { [Key in keyof P as P[Key] extends { optional: true } ? Key : never]?: ValueOf<P[Key]> | undefined };

type More = Pick<Parameter, 'names' | 'mandatory' | 'choices' | 'mayBePath'>;
type Optional<T> = Parameter<T> & { optional: true };

export function aText(help: string, cli?: string, more: More = {}): Parameter<string> {
  return { type: 'string', help, cli, ...more };
}

export function aList(help: string, cli?: string, more: More = {}): Parameter<string[]> {
  return { type: 'array', help, cli, ...more };
}

export function aChoice<const Word extends string>(
  choices: readonly Word[],
  help: string,
  cli?: string,
): Parameter<Word> {
  return { type: 'string', help, cli, choices };
}

export function aNumber(help: string, cli?: string): Parameter<number> {
  return { type: 'number', help, cli };
}

export function aFlag(help: string, cli?: string): Optional<boolean> {
  return { type: 'boolean', help, cli, optional: true };
}

export function optional<T>(parameter: Parameter<T>): Optional<T> {
  return { ...parameter, optional: true };
}

const TYPE_NAMES = {
  string: 'text',
  array: 'a list of texts',
  boolean: 'true or false',
  number: 'a number above 0',
};

function argumentProblem(
  { type, choices, optional: mayBeAbsent }: Parameter,
  value: unknown,
): string | undefined {
  if (value === undefined) return mayBeAbsent ? undefined : 'is missing';
  const isText = (each: unknown): boolean => typeof each === 'string' && !each.includes('\0');
  const fits = {
    string: isText(value),
    array: Array.isArray(value) && value.every(isText),
    boolean: typeof value === 'boolean',
    number: typeof value === 'number' && value > 0,
  }[type];
  if (!fits) return `must be ${TYPE_NAMES[type]}`;
  return choices && [value].flat().some((each) => !choices.includes(each as string))
    ? `must be one of ${choices.join(', ')}`
    : undefined;
}

function withAbsolutePaths({ names }: Parameter, value: unknown, cwd: string): unknown {
  if (value === undefined || (names !== 'file' && names !== 'path')) return value;

  const absolute = (path: string): string =>
    path.startsWith('untitled:') ? path : canonicalPath(resolve(cwd, path));
  return typeof value === 'string' ? absolute(value) : stringsOf(value).map(absolute);
}

/** Only the declared arguments, each of its type, with paths made absolute. Editors write null for absent. */
export function validateArguments(parameters: Parameters, given: unknown, cwd: string): JsonObject {
  const args: JsonObject = {};
  for (const [name, parameter] of Object.entries(parameters)) {
    const value = objectOf(given)[name] ?? undefined;
    const problem = argumentProblem(parameter, value);
    if (problem) throw new Refusal(`The argument "${name}" ${problem}.`, 'usage');
    args[name] = withAbsolutePaths(parameter, value, cwd);
  }
  return args;
}
