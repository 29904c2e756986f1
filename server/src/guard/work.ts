// What a topic was when an agent's work began, and what the agent has done to it since.
import type { Goal } from '../goal/goal';
import { keepVersion } from '../goal/kept-copies';
import type { Judgement } from '../goal/log';
import { contentOf } from '../goal/versions';
import { sha256 } from '../json/canonical';
import { numberOf, objectOf } from '../json/values';
import { evidenceFor } from '../proof/evidence-for';
import { idsIn, newSince } from '../research/origins';
import type { Topic } from '../research/topic';
import { settingsPath } from '../store/settings';
import type { TopicAtStart } from './session';

const DEFAULT_ROUNDS = 3;
/** An agent overrides a guard that refuses too often in a row, and the person would then be told nothing. */
const MOST_ROUNDS = 7;

/** Differs once the goal, its log or its evidence has changed. */
export async function workFingerprint(topic: Topic, goal: Goal): Promise<string> {
  const evidence = evidenceFor(topic, goal);
  await evidence.load();
  return [topic.saved?.id, topic.log.events.length, evidence.fingerprint().value].join(' ');
}

/** By a key that is the same for as long as the log has the line. */
export function judgementsIn({ log }: Topic): Map<string, Judgement> {
  const judgements = log.events.filter((entry) => entry.event === 'judged');
  return new Map(judgements.map((entry) => [sha256(JSON.stringify(entry)), entry]));
}

function requiresMet({ workspace, paths }: Topic): boolean {
  const path = settingsPath(workspace, paths.goal);
  const settings = objectOf(path && workspace.files.peek(path)?.value);
  return objectOf(settings.guard).requireMet === true;
}

/** `wasThere` is false for a topic that turned up during the work. */
export async function topicAtStart(topic: Topic, wasThere: boolean): Promise<TopicAtStart> {
  const { workspace, lineage, folder, trail } = topic;
  const goal = wasThere && lineage.current ? contentOf(topic, lineage.current) : undefined;
  // Once an agent works toward a new goal, it is no longer one to be edited freely.
  if (goal && lineage.isNew) keepVersion(workspace, folder, goal, trail, { inUse: true });

  const requireMet = requiresMet(topic);
  const rounds = numberOf(objectOf(goal?.content.bound).max_rounds) ?? DEFAULT_ROUNDS;
  return {
    version: goal?.id ?? null,
    requireMet,
    maxRounds: Math.min(MOST_ROUNDS, rounds),
    fingerprint: goal && requireMet ? await workFingerprint(topic, goal) : '',
    last: goal?.id ?? null,
    known: wasThere ? idsIn(topic) : [],
    origins: {},
    judgements: wasThere ? [...judgementsIn(topic).keys()] : [],
    rounds: 0,
  };
}

/** A new finding was gathered under the version at the last look, unless only a later one has its dimension. */
export function noteNewFindings(topic: Topic, start: TopicAtStart): void {
  const { corpus, lineage } = topic;
  const { current } = lineage;
  if (!corpus || current === undefined) return;

  const last = start.last !== null && lineage.has(start.last) ? contentOf(topic, start.last) : undefined;
  for (const { id, dimension } of newSince(corpus, start.known)) {
    start.origins[id] = last?.dimensions.includes(dimension) ? last.id : current;
  }
  start.last = current;
  start.known = [...new Set([...start.known, ...idsIn(topic)])];
}
