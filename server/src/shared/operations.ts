import type { Graph, GraphFormat } from './graph';
import type {
  Comparison,
  CorpusPicture,
  DimensionChoice,
  Explanation,
  FindingRow,
  GovernorSummary,
  LogEntry,
  ReshapeResult,
  RunResult,
  Status,
  TopicSummary,
  UpdateResult,
} from './results';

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

/** A topic's folder, or any file in it. */
interface InTopic {
  topic: string;
}

/** A path, or the URI of an open document that has none. */
interface OnFile {
  file: string;
}

export interface ReshapeArguments extends InTopic {
  rationale?: string;
  from?: string;
  add?: string[];
  drop?: string[];
  exclude?: string[];
  include?: string[];
  alias?: string;
  allowLostBase?: boolean;
  /** Return rows, and do without a rationale. Only in a dry run. */
  preview?: boolean;
}

export interface NewGoalArguments {
  folder: string;
  statement?: string;
  dimensions?: string[];
}

export interface NewFindingArguments extends InTopic {
  dimension: string;
  title: string;
  content: string;
  url: string;
  citationType: string;
  verdict: string;
  basis: string;
}

/** Every user action, as its arguments and its result. */
export interface Operations {
  topics: [{ containing?: string }, { topics: TopicSummary[] }];
  status: [InTopic & { at?: string }, Status];
  findings: [InTopic & { at?: string; archived?: boolean }, { rows: FindingRow[] }];
  dimensions: [InTopic, { edited: boolean; choices: DimensionChoice[] }];
  log: [InTopic, { versions: LogEntry[] }];
  diff: [InTopic & { from?: string; to?: string; texts?: boolean }, Comparison];
  why: [InTopic & { finding: string }, Explanation];
  corpus: [InTopic, CorpusPicture];
  init: [NewGoalArguments, { version: string; path: string }];
  reshape: [ReshapeArguments, ReshapeResult];
  update: [InTopic & { plan?: string; beginRun?: boolean }, UpdateResult];
  finishRun: [InTopic & { deltaFile: string }, RunResult];
  exclude: [InTopic & { findings: string[] }, Status];
  include: [InTopic & { findings: string[] }, Status];
  snapshot: [InTopic, { version: string }];
  restore: [InTopic, { version: string; discarded: string[] }];
  recover: [InTopic, { recovered: string[]; lost: string[] }];
  retire: [InTopic & { version: string }, { version: string; retired: boolean }];
  revive: [InTopic & { version: string }, { version: string; retired: boolean }];
  archive: [InTopic, { archived: string[] }];
  unarchive: [InTopic & { finding: string }, { archived: string[]; restored: string[] }];
  addFinding: [NewFindingArguments, { id: string; path: string }];
  verify: [InTopic & { finding: string; verdict: string; basis: string }, { id: string; path: string }];
  moveFinding: [InTopic & OnFile, { path: string }];
  removeBom: [OnFile, { path: string }];
  governors: [object, { governors: GovernorSummary[] }];
  newPlan: [OnFile, { path: string }];
  planFix: [
    OnFile & { direction?: 'reverse' | 'as-written' },
    { repairs: string[]; root: string | null; errors: number },
  ];
  planGraph: [OnFile & { format?: GraphFormat }, { graph: Graph; drawing?: string }];
  materialize: [OnFile & { planId: string }, { text: string; digest: string }];
  refusedPlan: [{ folder: string }, { text: string }];
}

export type OperationName = keyof Operations;
export type ArgumentsOf<Name extends OperationName> = Operations[Name][0];
export type ResultOf<Name extends OperationName> = Operations[Name][1];

export interface RunOptions {
  dryRun?: boolean;
  /** The `basis` of a dry run. The operation is refused if its inputs have changed since. */
  basis?: string;
}

export interface Done<Result> {
  result: Result;
  /** The result in words: plain text, a line each. */
  report: string[];
  warnings: string[];
  changes: { action: 'create' | 'replace' | 'move'; path: string; to?: string }[];
  basis?: string;
}

/** Refusals that a front end can offer a way out of. */
export type RefusalReason = 'lost-base' | 'other';

export type Reply<Result> = Done<Result> | { refused: string; reason: RefusalReason };
