// A task's life in the editor: starting, showing, answering a dispute, and finishing.
import { basename, dirname, join } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import type { ArgumentsOf } from '../../../server/src/engine/operations/all';
import { Refusal } from '../../../server/src/protocol/refusal';
import { testInWords } from '../../../server/src/protocol/tests';
import { count, escapeForEditor, shorten } from '../../../server/src/protocol/text';
import { announceResult } from '../reports';
import type { Server } from '../server';
import type { Command, Services } from './command';
import { consentFor } from './consent';
import { Cancelled, type CommandArguments, isAsking } from './given';
import { askText, pickFolder, pickMany, pickOne, requireAnswer } from './prompts';
import { runWithProgress, saveBeforeRunning, saveIfEdited } from './running';
import { activeFile, topicOf } from './targets';

/** As given, or that of the repository that has focus. Any other is the person's to choose. */
export async function taskToActOn(server: Server, given: CommandArguments): Promise<string> {
  if (given.topic !== undefined) return given.topic;

  const { tasks, nearby } = (await server.run('activeTasks', { near: activeFile() })).result;
  if (nearby[0] && nearby.length === 1) return nearby[0].topic;
  if (tasks.length === 0) return topicOf(server, given);

  const choices = tasks.map(({ topic, statement }) => ({
    label: statement,
    description: workspace.asRelativePath(topic),
    value: topic,
  }));
  return pickOne('Which task?', choices);
}

/** The project's own command, for the person to agree to or change. Whatever else would be refused is refused now. */
async function askTestCommand(
  server: Server,
  folder: string,
  statement: string,
  plan: string | undefined,
): Promise<{ test: string; folder: string }> {
  const found = await server
    .run('start', { statement, folder: plan === undefined ? folder : dirname(plan), plan }, { dryRun: true })
    .then(
      ({ result }) => result,
      (error: unknown) => {
        if (error instanceof Refusal && error.reason === 'no-command') return undefined;
        throw error;
      },
    );
  const directory = found?.directory ?? folder;
  const prompt = `${found ? 'This command runs the tests' : 'No test command was found. Which runs the tests'}, in ${directory}${found ? '. Starting is your consent to it.' : '?'}`;
  return { test: await askText('Start Task (2/2)', prompt, { value: found?.command }), folder: directory };
}

/** Before any question: a task that starting would not finish by itself is finished now, or gone back to. */
async function endOpenTask(services: Services, folder: string): Promise<void> {
  const { server, tasks } = services;
  const { result } = await server.run('activeTasks', { near: folder });
  const [open] = result.is_in_repository ? result.nearby : [];
  if (!open || open.headline === 'MET') return;

  const { topic, statement, headline } = open;
  const committed = server.run('finish', { topic, onlyIfCommitted: true }, { dryRun: true });
  if ((await Promise.allSettled([committed]))[0].status === 'fulfilled') return;

  const answer = await requireAnswer(
    window.showWarningMessage(
      escapeForEditor(`“${shorten(statement, 100)}” is still open.`),
      { modal: true, detail: `It stands at ${headline}. A repository has one active task at a time.` },
      'Show It',
      'Finish It',
      'Abandon It',
    ),
  );
  if (answer === 'Show It') {
    tasks.show(topic);
    throw new Cancelled();
  }
  await finishTask(services, { topic, abandon: answer === 'Abandon It' });
}

/** Runs the tests, and gives those that fail and that the person says are not this task's. */
async function askKnownFailures(server: Server, args: ArgumentsOf<'start'>): Promise<string[]> {
  const { result } = await runWithProgress(server, 'Running the tests', 'start', { ...args, survey: true });
  const failing = result.tests?.targets ?? [];
  if (failing.length === 0) return [];

  const choices = failing.map((test) => ({
    label: test.name,
    description: test.file,
    picked: true,
    value: test,
  }));
  const chosen = await pickMany(
    "Which failing tests are this task's to fix?",
    'Untick those that are not',
    choices,
  );
  const tests = failing.filter((test) => !chosen.includes(test)).map(testInWords);
  if (tests.length === 0) return [];

  const remembers = await pickOne(`Remember the ${count(tests.length, 'other')}?`, [
    { label: 'Only for this task', value: false },
    { label: 'For every task', description: 'in goalpost.config.json', value: true },
  ]);
  if (remembers) await server.run('rememberFailures', { folder: result.directory, tests });
  return tests;
}

/** A plan's rationale, or a checklist's first heading. */
async function statementIn(plan: string): Promise<string | undefined> {
  const text = (await workspace.openTextDocument(Uri.file(plan))).getText();
  if (!plan.endsWith('.json')) return /^# +(?:Tasks: *)?(.+)/m.exec(text)?.[1];
  try {
    const { rationale } = JSON.parse(text) as { rationale?: unknown };
    return typeof rationale === 'string' ? rationale : undefined;
  } catch {
    // The server says what is wrong with it.
    return undefined;
  }
}

export const startTask: Command = async (services, given) => {
  const { server, tasks, graphs } = services;
  const { plan, steps } = given;
  const around = plan && workspace.getWorkspaceFolder(Uri.file(plan))?.uri.fsPath;
  const chosen = given.folder ?? around ?? (await pickFolder('Start the task in which folder?'));
  if (plan !== undefined) await saveIfEdited(plan);
  if (given.statement === undefined) await endOpenTask(services, chosen);
  const statement =
    given.statement ??
    (await askText('Start Task (1/2)', 'What should be true when the work is done?', {
      value: plan && (await statementIn(plan)),
    }));
  const { test, folder } =
    given.statement === undefined
      ? await askTestCommand(server, chosen, statement, plan)
      : { test: given.testCommand, folder: chosen };

  await saveBeforeRunning();
  const args = { statement, test, folder, plan, steps, refactor: given.refactor };
  const knownFailures =
    given.statement === undefined && !given.refactor ? await askKnownFailures(server, args) : [];
  const done = await runWithProgress(server, 'Starting the task', 'start', { ...args, knownFailures });
  if (plan?.endsWith('.json')) await graphs.show(plan);
  else if (done.result.folder !== null) tasks.show(done.result.folder);
  return announceResult(done);
};

export const showTask: Command = async ({ server, tasks }, given) =>
  tasks.show(await taskToActOn(server, given));

export const editGoal: Command = async ({ server }, given) => {
  const goal = Uri.file(join(await taskToActOn(server, given), 'goal.json'));
  await window.showTextDocument(goal, { viewColumn: given.column });
};

export const dismissDisputes: Command = async ({ server }, given) =>
  announceResult(
    await server.run('dispute', { topic: await taskToActOn(server, given), dismiss: true, only: given.id }),
  );

export const finishTask: Command = async ({ server, tasks }, given) => {
  const topic = await taskToActOn(server, given);
  const { headline } = (await server.run('taskPage', { topic })).result;
  const needsYou = headline === 'NEEDS YOU';
  const ways = [
    {
      label: needsYou ? 'Show what needs your decision' : 'Run the tests, and finish it if it is met',
      value: false,
    },
    { label: 'Abandon it', description: 'it is kept as history, and holds nobody', value: true },
  ];
  const title = `${basename(topic)} ${needsYou ? 'needs you' : 'is not known to be met'}`;
  const isAsked = given.abandon === undefined && headline !== 'MET' && isAsking(given);
  const abandon = isAsked ? await pickOne(title, ways) : given.abandon;
  if (isAsked && needsYou && !abandon) return tasks.show(topic);

  const consent = abandon ? [] : await consentFor(server, topic);
  try {
    return announceResult(
      await runWithProgress(server, `Finishing ${basename(topic)}`, 'finish', { topic, abandon, consent }),
    );
  } catch (error) {
    // The page has what is in the way, and the buttons for it.
    tasks.show(topic);
    throw error;
  }
};

/** For a checklist, in which Goalpost shows nothing until a task runs it. */
export const startTaskFromPlan: Command = (services, given) => {
  const plan = given.file ?? activeFile();
  if (plan === undefined) throw new Refusal('Open a plan or a Markdown checklist first.');
  return startTask(services, { ...given, plan });
};
