// What the editor's page for one topic shows.
import type { Easing } from './proof';
import type { Comparison, CorpusPicture, FindingLink, FindingRow, TopicSummary } from './results';

export const ROWS_PER_PAGE = 100;

export interface StaleRow extends FindingRow {
  claim: string;
  sources: { title: string; url: string }[];
}

export interface ComparedVersions extends Comparison {
  easings: Easing[];
  rows: Record<'entering' | 'leaving', FindingLink[]>;
}

export interface TopicPage extends TopicSummary {
  question: string;
  /** One page of the stale members. Pages count from 1. */
  stale_rows: StaleRow[];
  page: number;
  /** Those of every page, so that a tick lasts as long as its finding is stale. */
  stale_paths: string[];
  picture: CorpusPicture;
  /** What each entry of `versions` really changed, whatever its revision says. Null where a side is lost. */
  changes: (string[] | null)[];
}

/** The row that has a finding after a redraw or, where that has gone, the one that has taken its place. */
export function rowAfterRedraw(paths: readonly string[], path: string | undefined, row: number): number {
  const now = path === undefined ? -1 : paths.indexOf(path);
  return now >= 0 ? now : Math.min(row, paths.length - 1);
}
