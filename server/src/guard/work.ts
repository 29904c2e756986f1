// What Goalpost remembers of one stretch of an agent's work, in the user's state folder.
import { join } from 'node:path';
import { keepVersion } from '../goal/kept-copies';
import type { Judgement } from '../goal/log';
import { contentOf } from '../goal/versions';
import { ignoreIoErrors } from '../host/errors';
import { sha256 } from '../json/canonical';
import { numberOf, objectOf } from '../json/values';
import { DAY } from '../protocol/dates';
import { idsIn, newSince } from '../research/origins';
import type { Topic } from '../research/topic';
import { settingsPath } from '../store/settings';
import type { Workspace } from '../store/workspace';

export interface TopicAtStart {
  /** Null for a topic that the agent made, or one with no sound version. */
  version: string | null;
  requireMet: boolean;
  maxRounds: number;
  fingerprint: string;
  /** The version at the last look, and the ids seen by then. */
  last: string | null;
  known: string[];
  /** The version that each new finding turned up under, until it is stamped. */
  origins: Record<string, string>;
  judgements: string[];
  rounds: number;
}

export interface AgentWork {
  root: string;
  began: number;
  topics: Record<string, TopicAtStart>;
  /** The kept copy of each record, by its path. */
  records: Record<string, string>;
  /** Problems, by their keys: there from the start, last told, and sent back for. */
  inherited: string[];
  told: string[];
  sentBack: string[];
  /** The last stop was turned back only for unmet checks. */
  heldForChecks: boolean;
  /** What the person has been told. */
  said: string[];
}

const DEFAULT_ROUNDS = 3;
/** Claude Code overrides an eighth refusal in a row, and the person would then be told nothing. */
const MOST_ROUNDS = 7;
const KEPT_DAYS = 30;

export function fingerprintOf({ workspace: { files, host }, folder, paths, entries = [] }: Topic): string {
  const below = [folder, paths.goals].flatMap((each) =>
    files
      .list(each)
      .filter((name) => !name.startsWith('.'))
      .map((name) => join(each, name)),
  );
  return sha256(
    [
      ...below.map((path) => `${path} ${host.fileRevisionOf(path)}`),
      ...entries.map(({ name, fileRevision }) => `${name} ${fileRevision}`),
    ].join('\n'),
  );
}

export function judgementsIn({ log }: Topic): Map<string, Judgement> {
  return new Map(
    log.events.flatMap((entry) => (entry.event === 'judged' ? [[sha256(JSON.stringify(entry)), entry]] : [])),
  );
}

export function topicAtStart(topic: Topic, wasThere: boolean): TopicAtStart {
  const { workspace, lineage, paths, folder, trail } = topic;
  const goal = wasThere && lineage.current ? contentOf(topic, lineage.current) : undefined;
  // Once an agent works toward a new goal, it is no longer one to be edited freely.
  if (goal && lineage.isNew) keepVersion(workspace, folder, goal, trail, { inUse: true });
  const settings = settingsPath(workspace, paths.goal);
  return {
    version: goal?.id ?? null,
    requireMet:
      objectOf(objectOf(settings && workspace.files.peek(settings)?.value).guard).requireMet === true,
    maxRounds: Math.min(MOST_ROUNDS, numberOf(objectOf(goal?.content.bound).max_rounds) ?? DEFAULT_ROUNDS),
    fingerprint: wasThere ? fingerprintOf(topic) : '',
    last: goal?.id ?? null,
    known: wasThere ? idsIn(topic) : [],
    origins: {},
    judgements: wasThere ? [...judgementsIn(topic).keys()] : [],
    rounds: 0,
  };
}

/** A new finding was gathered under the version at the last look, unless only a later one has its dimension. */
export function noteNewFindings(topic: Topic, start: TopicAtStart): void {
  const {
    corpus,
    lineage: { current },
  } = topic;
  if (!corpus || current === undefined) return;
  const last =
    start.last !== null && topic.lineage.has(start.last) ? contentOf(topic, start.last) : undefined;
  for (const { id, dimension } of newSince(corpus, start.known))
    start.origins[id] = last?.dimensions.includes(dimension) ? last.id : current;
  Object.assign(start, { last: current, known: [...new Set([...start.known, ...idsIn(topic)])] });
}

export function forgetOldWork({ host }: Workspace): void {
  const folder = join(host.stateFolder(), 'sessions');
  for (const name of host.namesIn(folder))
    if (Date.now() - host.fileRevisionOf(join(folder, name)) > KEPT_DAYS * DAY)
      ignoreIoErrors(() => host.removeTree(join(folder, name)));
}
