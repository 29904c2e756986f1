// One look at a project, for whichever event asked.
import { join } from 'node:path';
import { ignoreIoErrors } from '../host/errors';
import { fileRevisionText } from '../host/hook-io';
import { topicSummary } from '../proof/summary';
import { timeOf } from '../protocol/dates';
import { verdictInWords } from '../protocol/proof';
import { count, listed, quote } from '../protocol/text';
import { dueInWords } from '../reports/checks';
import { projectAround } from '../research/nearby';
import type { Topic } from '../research/topic';
import { loadTopic } from '../research/topics';
import { discoverIn } from '../store/discovery';
import { shownPath } from '../store/paths';
import { Workspace, type Discovery } from '../store/workspace';
import { sessionFile, type HookAnswer, type HookEvent, type Watch } from './events';
import { destroyedRecords, diagnoseProject, formatWithinLimit, lostVersions } from './problems';
import { atStop } from './stop';
import { forgetOldWork, noteNewFindings, topicAtStart, type AgentWork } from './work';

const EVENTS = ['SessionStart', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop'];
/** Marking more than these would cost more than starting Node does. */
const [MOST_FOLDERS, MOST_FINDINGS] = [300, 500];
const MOST_TOPICS = 8;

/** Taken before anything is checked, so that a change made meanwhile is looked at next time. */
function watchOf(
  topics: readonly Topic[],
  { folders, candidates }: Discovery,
  checked: readonly string[],
): Watch {
  const findingFiles = topics.flatMap((topic) => topic.entries?.map((entry) => topic.pathOf(entry)) ?? []);
  const partial = findingFiles.length > MOST_FINDINGS;
  const ofTopics = topics.flatMap(({ workspace: { files }, folder, paths, config }) => [
    ...[folder, paths.goal, paths.findings, config?.path ?? []].flat(),
    ...[paths.goals, paths.proofs].flatMap((each) => [
      each,
      ...files.list(each).map((name) => join(each, name)),
    ]),
  ]);
  const paths = [
    ...folders.toSorted((a, b) => a.length - b.length).slice(0, MOST_FOLDERS),
    ...candidates,
    ...checked,
    ...ofTopics,
    ...(partial ? [] : findingFiles),
  ];
  return { marks: [...new Set(paths)].map((path) => [path, fileRevisionText(path)]), partial };
}

function briefing(topics: readonly Topic[], { root, topics: starts }: AgentWork): string {
  const lines = topics.slice(0, MOST_TOPICS).map((topic) => {
    const summary = topicSummary(topic);
    const open = summary.checks
      .filter(({ status }) => status !== 'met')
      .map(({ id, note }) => `${id} (${note})`);
    const due = dueInWords({ ...summary, open_checks: [] });
    const held = starts[topic.folder]?.requireMet ? ' It must be met before work ends.' : '';
    return `${shownPath(topic.folder, root)} ${summary.version}: ${verdictInWords(summary.checks)}${open.length > 0 ? `; not met: ${listed(open)}` : ''}; ${due}.${held}`;
  });
  const rest = topics.length - lines.length;
  return formatWithinLimit('Goalpost guards these goals. `goalpost checks` decides them.', [
    ...lines,
    ...(rest > 0 ? [`${rest} more: see \`goalpost topics\`.`] : []),
  ]);
}

export async function guard(event: HookEvent, now: string | undefined): Promise<HookAnswer | undefined> {
  const name = event.hook_event_name;
  const time = timeOf(now ?? '');
  const workspace = new Workspace({ clock: () => time ?? Date.now(), cwd: event.cwd });
  const { host } = workspace;
  const stored = host.readDocument(sessionFile(event, 'work.members.json'))?.value as AgentWork | undefined;
  const work = stored ?? {
    root: projectAround(workspace, event.cwd),
    began: Date.now() - 1000,
    topics: {},
    records: {},
    inherited: [],
    told: [],
    sentBack: [],
    heldForChecks: false,
    said: [],
  };
  const discovery = await discoverIn(workspace, [work.root]);
  const folders = new Set([
    ...workspace.seenTopics,
    ...Object.keys(work.topics).filter(
      (folder) => host.statOf(join(folder, 'goal.json')) ?? host.statOf(join(folder, 'goals')),
    ),
  ]);
  const topics: Topic[] = [];
  for (const folder of [...folders].sort()) topics.push(await loadTopic(workspace, folder));
  const early = watchOf(topics, discovery, []);
  const { problems: found, files } = await diagnoseProject(workspace, work.root, stored?.began);
  const save = (): void => {
    const marks = new Map([...watchOf([], discovery, files).marks, ...early.marks]);
    host.save(sessionFile(event, 'work.members.json'), JSON.stringify(work));
    host.save(
      sessionFile(event, 'watch.json'),
      JSON.stringify({ marks: [...marks], partial: early.partial } satisfies Watch),
    );
  };
  if (files.length + topics.length + Object.keys(work.topics).length === 0) return void ignoreIoErrors(save);
  if (!EVENTS.includes(name)) throw new Error(`it does not know the event ${quote(name)}`);
  for (const topic of topics)
    noteNewFindings(topic, (work.topics[topic.folder] ??= topicAtStart(topic, !stored)));
  const all = [
    ...found,
    ...destroyedRecords(workspace, work, topics, sessionFile(event, 'copies')),
    ...lostVersions(work, topics),
  ];
  if (!stored) {
    work.inherited = all.map(({ key }) => key);
    forgetOldWork(workspace);
  }
  const inherited = new Set(work.inherited);
  const problems = all.filter(({ key }) => !inherited.has(key));
  const context = (text: string): HookAnswer => ({
    hookSpecificOutput: { hookEventName: name, additionalContext: text },
  });
  let answer: HookAnswer | undefined;
  if (name === 'Stop') answer = await atStop(event, work, topics, problems);
  else if (name === 'SessionStart') answer = topics.length > 0 ? context(briefing(topics, work)) : undefined;
  else {
    const told = new Set(work.told);
    const news = problems
      .filter(({ key }) => !told.has(key))
      .sort((a, b) => Number(b.blocksStop) - Number(a.blocksStop));
    work.told = problems.map(({ key }) => key);
    answer =
      news.length > 0
        ? context(
            formatWithinLimit(
              `Goalpost: ${count(news.length, 'new problem')}.`,
              news.map(({ line }) => line),
            ),
          )
        : undefined;
  }
  // An answer that cannot be remembered would be given again and again, so it is not given.
  save();
  return answer;
}
