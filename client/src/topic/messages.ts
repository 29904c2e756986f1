// What the topic's page and its panel say to each other.
import type { RunResult } from '../../../server/src/protocol/results';
import type { ComparedVersions, TopicPage } from '../../../server/src/protocol/topic-page';

export type Section = 'top' | 'checks' | 'work' | 'comparison' | 'corpus' | 'history';

/** What the reader has chosen to see. The page stores it, so that it outlasts a reload. */
export interface View {
  page?: number;
  /** With no `to`, the comparison is with goal.json. */
  compared?: { from: string; to?: string } | null;
  /** How the last research run ended. */
  run?: { lines: string[]; rows: RunResult['rows']; failed?: boolean } | null;
}

export type ToTopicPage =
  | { type: 'topic'; key: string; topic: TopicPage; comparison: ComparedVersions | string | null }
  | { type: 'refused'; key: string; text: string }
  | { type: 'go'; section: Section; view: View };

export type FromTopicPage =
  | { type: 'view'; view: View }
  | { type: 'open'; path: string; line?: number }
  | { type: 'command'; name: string; given: object };
