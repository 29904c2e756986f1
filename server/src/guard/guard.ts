// One look at a project, for whichever event asked: what is there, what is new, and what to say of it.
import { join } from 'node:path';
import { ignoreIoErrors } from '../host/errors';
import { timeOf } from '../protocol/dates';
import { count, quote } from '../protocol/text';
import { projectAround } from '../research/nearby';
import type { Topic } from '../research/topic';
import { loadTopic } from '../research/topics';
import { discoverIn } from '../store/discovery';
import { Workspace } from '../store/workspace';
import { briefAgent } from './briefing';
import { sessionFile, type GuardAnswer, type GuardEvent } from './events';
import { formatWithinLimit } from './messages';
import { destroyedRecords, diagnoseProject, lostVersions, type GuardProblem } from './problems';
import { forgetOldWork, loadWork, newWork, saveWork, type AgentWork } from './session';
import { answerStop } from './stop';
import { saveWatch, startWatch } from './watch';
import { noteNewFindings, topicAtStart } from './work';

/** Those that were found, and those that the work began with and that still have anything left. */
async function loadTopics(workspace: Workspace, work: AgentWork): Promise<Topic[]> {
  const hasRemains = (folder: string): boolean =>
    ['goal.json', 'goals'].some((name) => workspace.host.statOf(join(folder, name)));
  const folders = new Set([...workspace.seenTopics, ...Object.keys(work.topics).filter(hasRemains)]);

  const topics: Topic[] = [];
  for (const folder of [...folders].sort()) topics.push(await loadTopic(workspace, folder));
  return topics;
}

async function followTopics(work: AgentWork, topics: readonly Topic[], isFirstLook: boolean): Promise<void> {
  for (const topic of topics) {
    const start = work.topics[topic.folder] ?? (await topicAtStart(topic, isFirstLook));
    work.topics[topic.folder] = start;
    noteNewFindings(topic, start);
  }
}

function reportNewProblems(work: AgentWork, problems: readonly GuardProblem[]): string | undefined {
  const reported = new Set(work.reportedToAgent);
  work.reportedToAgent = problems.map(({ key }) => key);

  const news = problems
    .filter(({ key }) => !reported.has(key))
    .sort((a, b) => Number(b.blocksStop) - Number(a.blocksStop));
  if (news.length === 0) return undefined;
  return formatWithinLimit(
    `Goalpost: ${count(news.length, 'new problem')}.`,
    news.map(({ line }) => line),
  );
}

async function answerEvent(
  workspace: Workspace,
  event: GuardEvent,
  work: AgentWork,
  folders: readonly string[],
  problems: readonly GuardProblem[],
): Promise<GuardAnswer> {
  if (event.moment === 'stop') return answerStop(workspace, event, work, folders, problems);
  if (event.moment === 'start') return { context: await briefAgent(workspace, folders, work) };
  return { context: reportNewProblems(work, problems) };
}

/** `now` is the time to take as now, as it was given. */
export async function guard(event: GuardEvent, now: string | undefined): Promise<GuardAnswer> {
  const time = timeOf(now ?? '');
  const workspace = new Workspace({ clock: () => time ?? Date.now(), cwd: event.cwd });
  const stored = loadWork(workspace, event);
  const work = stored ?? newWork(projectAround(workspace, event.cwd));

  const discovery = await discoverIn(workspace, [work.root]);
  const topics = await loadTopics(workspace, work);
  const watch = startWatch(topics, discovery);
  const diagnosed = await diagnoseProject(workspace, work.root, stored?.began);
  const save = (): void => {
    saveWork(workspace, event, work);
    saveWatch(workspace, event, watch, diagnosed.files);
  };

  const hasNothingOfOurs = diagnosed.files.length + topics.length + Object.keys(work.topics).length === 0;
  if (hasNothingOfOurs) {
    ignoreIoErrors(save);
    return {};
  }
  if (event.moment === 'unknown') throw new Error(`it does not know the event ${quote(event.name)}`);

  await followTopics(work, topics, !stored);
  const problems = [
    ...diagnosed.problems,
    ...destroyedRecords(workspace, work, topics, sessionFile(event, 'copies')),
    ...lostVersions(work, topics),
  ];
  if (!stored) {
    work.inherited = problems.map(({ key }) => key);
    forgetOldWork(workspace);
  }

  const inherited = new Set(work.inherited);
  const newProblems = problems.filter(({ key }) => !inherited.has(key));
  const answer = await answerEvent(
    workspace,
    event,
    work,
    topics.map(({ folder }) => folder),
    newProblems,
  );
  // An answer that cannot be remembered would be given again and again, so it is not given.
  save();
  return answer;
}
