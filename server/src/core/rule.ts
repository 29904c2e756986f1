// What a rule declares and yields, and helpers for its fixes.
import type { Range } from 'vscode-languageserver-textdocument';
import type { JsonDocument } from '../base/json/document';
import { replace } from '../base/json/edits';
import type { Kind } from '../base/store/layout';
import type { Severity } from '../protocol/protocol';
import { difference, type Edit, type Span } from '../protocol/span';
import { quote } from '../protocol/text';
import type { FileContext } from './file';

export interface EditFix {
  title: string;
  /** A function, because most fixes are never asked for. */
  edits: () => Edit[];
  /** Where the edits apply, if not to the file with the problem. */
  target?: { key: string; document: JsonDocument };
}

export interface CommandFix {
  title: string;
  command: string;
  args: Record<string, unknown>;
}

export type Fix = EditFix | CommandFix;

export interface Related {
  key: string;
  range?: Range;
  message: string;
}

export interface Problem {
  span: Span;
  message: string;
  /** Where this case weighs more or less than the rule's others. */
  severity?: Severity;
  /** A slip of the fingers, though the text is valid. */
  typo?: boolean;
  /** A span to show faded, beside the diagnostic. */
  faded?: Span;
  related?: Related[];
  fixes?: Fix[];
}

/** What the manual says of a diagnostic. */
export interface Description {
  code: string;
  severity: Severity;
  explanation: string;
  /** The fixes offered, in words. */
  fix?: string;
}

export interface Rule<File extends FileContext = FileContext, K = Kind> extends Description {
  kinds: readonly K[] | 'all';
  /** It compares the file with the topic's records, and says nothing of whether the text itself is valid. */
  aboutRecords?: boolean;
  /** It takes the goal to be what its author meant, so an editor holds it back while the goal has a mistake. */
  assumesIntent?: boolean;
  /** Most rules wait until the text is JSON. */
  onBrokenText?: boolean;
  check(context: File): Iterable<Problem>;
}

/** Declares a rule for some of a subject's files. The engine calls `check` only with the kinds that the rule lists. */
export type DeclareRule<Files extends FileContext> = <K extends Files['kind']>(
  definition: Rule<Files & { kind: K }, K>,
) => Rule;

export const declareRule = (definition: object): Rule => definition as Rule;

/** A fix given as the fixed text. */
export function rewrite(title: string, document: JsonDocument, fixed: () => JsonDocument): EditFix {
  return { title, edits: () => [difference(document.text, fixed().text)] };
}

/** A "did you mean" fix, where there is a suggestion. */
export function changeTo(spans: Span | Span[], value: string | undefined): EditFix[] {
  return value === undefined
    ? []
    : [
        {
          title: `Change to ${quote(value)}`,
          edits: () => [spans].flat().flatMap((span) => replace(span, value)),
        },
      ];
}

/** A fix that runs an editor command on the file's topic. */
export function topicCommandFix(
  { topic }: FileContext,
  title: string,
  command: string,
  args: Record<string, unknown> = {},
): CommandFix[] {
  return topic ? [{ title, command: `goalpost.${command}`, args: { topic: topic.folder, ...args } }] : [];
}

export function relatedHere({ key, document }: FileContext, span: Span, message: string): Related {
  return { key, range: document.range(span), message };
}

/** The entries whose name an earlier entry has, each with the first to have it. Empty names do not count. */
export function* repeats<T>(
  entries: Iterable<T>,
  nameOf: (entry: T) => string,
): Generator<[repeat: T, first: T]> {
  const firsts = new Map<string, T>();
  for (const entry of entries) {
    const first = firsts.get(nameOf(entry));
    if (first !== undefined) yield [entry, first];
    else if (nameOf(entry) !== '') firsts.set(nameOf(entry), entry);
  }
}
