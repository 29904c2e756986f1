// A result, put into words once. Text, Markdown and the editor's page all draw this.
import type { CheckStatus } from './proof';

/** A button on a page. It runs an editor command on the report's topic. */
export interface Action {
  title: string;
  command: string;
  given?: object;
  isPrimary?: boolean;
}

/** Words that a page makes a link of, where there is a file to open. */
export interface Link {
  text: string;
  path?: string | undefined;
  /** From 1. */
  line?: number | undefined;
}

export interface Row {
  /** It comes just before the text. */
  link?: Link;
  text: string;
  /** Whoever is working must hear of it, though not of the rest of its group. */
  isOpenWork?: boolean;
  /** For a check. */
  status?: CheckStatus;
  details?: string[];
  diff?: { was: string[]; now: string[] };
  /** The end of what a command printed. */
  output?: string | undefined;
  actions?: Action[];
}

export interface Group {
  /** May be empty. */
  label: string;
  rows: Row[];
  /** Where there are more than were kept. */
  total?: number;
  /** A person must decide on it. */
  isDecision?: boolean;
  /** Whoever is working must hear of it. */
  isOpenWork?: boolean;
  /** How text may save room: by naming only the first few, or by putting all on one line. */
  fit?: 'shortened' | 'inline';
  actions?: Action[];
}

export interface Report {
  headline: string;
  /** Whether the headline is good news. It is neither where that is unknown, or no longer so. */
  status?: CheckStatus;
  /** The goal's statement. */
  title?: string;
  /** The version, and what the headline is true of. */
  standing?: Link;
  /** Those with no rows are not drawn. */
  groups: Group[];
  /** What to do next: on a page, and in a shell. */
  actions?: Action[];
  steps?: string[];
  /** What the verdict does not show. */
  caveats?: string[];
}

export function rowsOf(lines: readonly (string | false | null | undefined)[]): Row[] {
  return lines.flatMap((text) => (text ? [{ text }] : []));
}

export function onlyIf(isWanted: unknown, ...actions: Action[]): Action[] {
  return isWanted ? actions : [];
}
