// The agent wants to stop: whether it may, and what the person is to hear.
import { baseOfDraft } from '../goal/goal-state';
import { contentOf } from '../goal/versions';
import { run } from '../operations/run';
import { loadTopicWithEvidence } from '../proof/currency';
import { easingsBetween } from '../proof/easing-history';
import { easingInWords } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { count, escapeForTerminal } from '../protocol/text';
import type { Topic } from '../research/topic';
import { loadTopic } from '../research/topics';
import type { Workspace } from '../store/workspace';
import { enforceChecks, type Enforcement } from './enforce';
import type { GuardAnswer, GuardEvent } from './events';
import { formatWithinLimit } from './messages';
import type { GuardProblem } from './problems';
import type { AgentWork, TopicAtStart } from './session';
import { judgementsIn } from './work';

const FIX_FIRST =
  'Goalpost: this work left these behind. `goalpost reshape --rationale TEXT` mints an edited goal, and `goalpost restore` undoes the edit.';
const NOT_MET =
  'Goalpost: these checks are not met. They are those of the version that was current when work began, so changing them changes nothing here.';

/** Writes into each new finding the version that it was gathered under. Returns what the person must hear. */
async function recordOrigins(
  { workspace, folder, name, corpus }: Topic,
  start: TopicAtStart,
): Promise<string[]> {
  const lacksOrigin = (id: string): boolean => {
    const finding = corpus?.find(id);
    return finding !== undefined && !finding.gatheredUnder;
  };
  const added = Object.keys(start.origins).filter(lacksOrigin);
  try {
    for (const under of new Set(added.map((id) => start.origins[id]))) {
      const findings = added.filter((id) => start.origins[id] === under);
      await run(workspace, 'stamp', { topic: folder, under, findings });
    }
    start.origins = {};
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`${name}: ${count(added.length, 'new finding')} not stamped yet. ${error.message}`];
  }
}

/** From the first version to the last: a check that was eased and then put back is no easier than it was. */
function easingsDuringWork(topic: Topic, { version }: TopicAtStart): string[] {
  const { lineage, saved, name } = topic;
  const before = version === null ? undefined : contentOf(topic, version);
  if (!before || !saved) return [];

  const where = baseOfDraft(lineage, saved) ? `${name}, in an edit that is not minted` : name;
  return easingsBetween(topic, before, saved).map((easing) => `${where}: ${easingInWords(easing)}`);
}

function judgementsDuringWork(topic: Topic, { judgements }: TopicAtStart): string[] {
  const added = [...judgementsIn(topic)].filter(([key]) => !judgements.includes(key));
  return added.map(
    ([, { check, met, basis }]) =>
      `${topic.name}: ${check} was judged ${met ? 'met' : 'unmet'} during this work: ${basis}`,
  );
}

async function reviewTopics(
  workspace: Workspace,
  work: AgentWork,
  folders: readonly string[],
  enforces: boolean,
): Promise<Enforcement> {
  const blockReasons: string[] = [];
  const userMessages: string[] = [];
  const hasSeveralGoals = Object.values(work.topics).filter(({ version }) => version !== null).length > 1;
  for (const folder of folders) {
    const start = work.topics[folder];
    if (!start) continue;

    const topic = await loadTopicWithEvidence(workspace, folder);
    userMessages.push(...easingsDuringWork(topic, start), ...judgementsDuringWork(topic, start));
    userMessages.push(...(await recordOrigins(topic, start)));
    if (!enforces) continue;

    const enforced = await enforceChecks(await loadTopic(workspace, folder), start, hasSeveralGoals);
    blockReasons.push(...enforced.blockReasons);
    userMessages.push(...enforced.userMessages);
  }
  return { blockReasons, userMessages };
}

/** Each message is given once in a session. */
function newsForUser(work: AgentWork, messages: readonly string[]): string | undefined {
  const news = messages.filter((line) => !work.reportedToUser.includes(line));
  work.reportedToUser.push(...news);
  return news.length > 0
    ? ['Goalpost:', ...news.map((line) => `- ${escapeForTerminal(line)}`)].join('\n')
    : undefined;
}

export async function answerStop(
  workspace: Workspace,
  event: GuardEvent,
  work: AgentWork,
  folders: readonly string[],
  problems: readonly GuardProblem[],
): Promise<GuardAnswer> {
  const blocking = problems.filter(({ blocksStop }) => blocksStop);
  // The agent is sent back once for what it broke. Being held for checks does not use that up.
  const maySendBack = !event.isRepeatedStop || work.heldForChecks;
  const mustFix = maySendBack && blocking.some(({ key }) => !work.sentBack.includes(key));

  const { blockReasons, userMessages } = await reviewTopics(workspace, work, folders, !mustFix);
  work.heldForChecks = maySendBack && blockReasons.length > 0;
  if (mustFix) {
    work.sentBack.push(...blocking.map(({ key }) => key));
    return {
      blockReason: formatWithinLimit(
        FIX_FIRST,
        blocking.map(({ line }) => line),
      ),
      userMessage: newsForUser(work, userMessages),
    };
  }

  const leftBroken = blocking.map(({ line }) => `Left broken: ${line}`);
  return {
    blockReason: blockReasons.length > 0 ? formatWithinLimit(NOT_MET, blockReasons) : undefined,
    userMessage: newsForUser(work, [...leftBroken, ...userMessages]),
  };
}
