// How an operation is asked for and answered, and the fixed word lists of its arguments.
import type { RefusalReason } from './refusal';
import type { Report } from './report';

export const VERDICTS = ['survived', 'weakened', 'inconclusive', 'falsified'] as const;
export const CITATION_TYPES = [
  'article',
  'book',
  'paper',
  'website',
  'documentation',
  'repository',
  'video',
  'podcast',
  'specification',
  'dataset',
  'tool',
  'other',
] as const;

export interface RunOptions {
  dryRun?: boolean;
  /** The `basis` of a dry run. The operation is refused if its inputs have changed since. */
  previewToken?: string;
}

export interface Done<Result> {
  result: Result;
  /** For a notification: what happened comes first. */
  summary: string;
  /** The result in words: plain text, a line each. */
  report: string[];
  /** The same as data, where a page draws it. */
  screen?: Report | undefined;
  warnings: string[];
  changes: { action: 'create' | 'replace' | 'move'; path: string; to?: string }[];
  previewToken?: string;
}

export type Reply<Result> =
  Done<Result> | { refused: string; reason: RefusalReason; path?: string | undefined };

/** What an adapter can offer a long operation. */
export interface RunControls {
  dryRun?: boolean | undefined;
  signal?: AbortSignal | undefined;
  /** `total` is infinite during a wait for something else. */
  onProgress?: ((label: string, done: number, total: number) => void) | undefined;
}
