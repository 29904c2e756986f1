import { baseOfDraft } from '../goal/goal-state';
import { keptGoal } from '../goal/kept-copies';
import { contentOf } from '../goal/versions';
import { run } from '../operations/run';
import { easingsBetween } from '../proof/easing-history';
import { runCommands } from '../proof/run-checks';
import { decide } from '../proof/verdict';
import { easingInWords } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { count, escapeForTerminal, messageOf } from '../protocol/text';
import type { Topic } from '../research/topic';
import { loadTopic } from '../research/topics';
import type { HookAnswer, HookEvent } from './events';
import { formatWithinLimit, type GuardProblem } from './problems';
import { writeReceipt } from './receipt';
import { fingerprintOf, judgementsIn, type AgentWork, type TopicAtStart } from './work';

async function stampAdded(topic: Topic, start: TopicAtStart): Promise<string[]> {
  const added = Object.entries(start.origins).filter(
    ([id]) => topic.corpus?.find(id) && !topic.corpus.find(id)?.gatheredUnder,
  );
  try {
    for (const under of new Set(added.map(([, version]) => version)))
      await run(topic.workspace, 'stamp', {
        topic: topic.folder,
        under,
        findings: added.flatMap(([id, version]) => (version === under ? [id] : [])),
      });
    start.origins = {};
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`${topic.name}: ${count(added.length, 'new finding')} not stamped yet. ${error.message}`];
  }
}

function movedGoalposts(topic: Topic, { version, judgements }: TopicAtStart): string[] {
  const { lineage, saved, name } = topic;
  const before = version === null ? undefined : contentOf(topic, version);
  // A check that was eased and then put back, step by step, is no easier than it was.
  const eased = before && saved ? easingsBetween(topic, before, saved) : [];
  const unminted = saved && baseOfDraft(lineage, saved) ? ', in an edit that is not minted' : '';
  return [
    ...eased.map((easing) => `${name}${unminted}: ${easingInWords(easing)}`),
    ...[...judgementsIn(topic)]
      .filter(([key]) => !judgements.includes(key))
      .map(
        ([, { check, met, basis }]) =>
          `${name}: ${check} was judged ${met ? 'met' : 'unmet'} during this work: ${basis}`,
      ),
  ];
}

/** By the version that was current when work began. It writes the receipt if that is met. */
async function enforceChecks(topic: Topic, start: TopicAtStart): Promise<{ back: string[]; tell: string[] }> {
  const { version, requireMet, maxRounds } = start;
  const goal = requireMet && version !== null ? keptGoal(topic.workspace, version) : undefined;
  if (!goal) return { back: [], tell: [] };
  const { topic: after, results } = await runCommands(topic, goal, {}, {});
  const open = decide(after, goal, { results }).checks.filter(({ status }) => status !== 'met');
  if (open.length === 0) {
    start.rounds = 0;
    const { summary } = await writeReceipt(after, goal, results).catch((error: unknown) => ({
      summary: `${topic.name} is met, but has no receipt. ${messageOf(error)}`,
    }));
    return { back: [], tell: summary ? [summary] : [] };
  }
  const lines = open.map(({ id, note, assertion, kind, status, verify, output = '' }) => {
    const needs =
      kind === 'command' && !results.has(verify)
        ? ' Its command is not allowed; that is for the person to decide.'
        : '';
    return `${topic.name} ${goal.id}, ${id} (${status}, ${note}): ${assertion}${needs} ${output.trim().slice(-300)}`.trim();
  });
  if (start.rounds >= maxRounds)
    return { back: [], tell: lines.map((line) => `Still open after ${count(maxRounds, 'round')}: ${line}`) };
  start.rounds++;
  return { back: lines, tell: [] };
}

export async function atStop(
  event: HookEvent,
  work: AgentWork,
  topics: readonly Topic[],
  problems: readonly GuardProblem[],
): Promise<HookAnswer | undefined> {
  const blocksStop = problems.filter((problem) => problem.blocksStop);
  const mustFix =
    blocksStop.some(({ key }) => !work.sentBack.includes(key)) &&
    (!event.stop_hook_active || work.heldForChecks);
  const [back, tell] = [
    new Array<string>(),
    mustFix ? [] : blocksStop.map(({ line }) => `Left broken: ${line}`),
  ];
  const wasThere = Object.values(work.topics).filter(({ version }) => version !== null).length;
  for (const { folder, workspace } of topics) {
    const [start, topic] = [work.topics[folder], await loadTopic(workspace, folder)];
    if (!start || (wasThere > 1 && fingerprintOf(topic) === start.fingerprint)) continue;
    tell.push(...movedGoalposts(topic, start), ...(await stampAdded(topic, start)));
    const demanded = mustFix ? undefined : await enforceChecks(await loadTopic(workspace, folder), start);
    back.push(...(demanded?.back ?? []));
    tell.push(...(demanded?.tell ?? []));
  }
  const news = tell.filter((line) => !work.said.includes(line));
  work.said.push(...news);
  work.heldForChecks = back.length > 0 && (!event.stop_hook_active || work.heldForChecks);
  if (mustFix) work.sentBack.push(...blocksStop.map(({ key }) => key));
  const reason = mustFix
    ? formatWithinLimit(
        'Goalpost: this work left these behind. `goalpost reshape --rationale TEXT` mints an edited goal, and `goalpost restore` undoes the edit.',
        blocksStop.map(({ line }) => line),
      )
    : back.length > 0 &&
      formatWithinLimit(
        'Goalpost: these checks are not met. They are those of the version that was current when work began, so changing them changes nothing here.',
        back,
      );
  if (!reason && news.length === 0) return undefined;
  return {
    ...(reason && { decision: 'block', reason }),
    ...(news.length > 0 && {
      systemMessage: ['Goalpost:', ...news.map((line) => `- ${escapeForTerminal(line)}`)].join('\n'),
    }),
  };
}
