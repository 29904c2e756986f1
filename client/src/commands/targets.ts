// Which topic, version, finding or plan a command is about: as given, as is plain, or as the user picks.
import { basename, dirname, join } from 'node:path';
import { window, workspace } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import type { FindingRow, LogEntry, TopicSummary } from '../../../server/src/protocol/results';
import { count, shorten } from '../../../server/src/protocol/text';
import { documentKeyOf, uriOf } from '../document-keys';
import { PanelSet } from '../panel-set';
import type { Server } from '../server';
import type { CommandArguments } from './given';
import { pickOne, type Choice } from './prompts';

/** The file that has focus, itself or through its page. */
export function activeFile(): string | undefined {
  const uri = window.activeTextEditor?.document.uri;
  return (
    PanelSet.focused ?? (uri && ['file', 'untitled'].includes(uri.scheme) ? documentKeyOf(uri) : undefined)
  );
}

export async function topicOf(server: Server, given: CommandArguments): Promise<string> {
  if (given.topic !== undefined) return given.topic;
  const containing = activeFile();
  const [around] = containing === undefined ? [] : (await server.run('topics', { containing })).result.topics;
  const [active, ...others] = around
    ? []
    : (await server.run('activeTasks', { near: containing })).result.nearby;
  const topics = around ? [around] : (await server.run('topics', {})).result.topics;
  if (active && others.length === 0 && topics.every(({ kind }) => kind === 'task')) return active.topic;
  if (topics[0] && topics.length === 1) return topics[0].topic;
  const choices = topics.map(({ topic, name }) => ({
    label: name,
    description: workspace.asRelativePath(topic),
    value: topic,
  }));
  return pickOne(
    topics.every(({ kind }) => kind === 'task') ? 'Which task?' : 'Which goal?',
    choices,
    'There is no goal or task here. Run "Goalpost: Start Task" or "Goalpost: New Goal".',
  );
}

export async function focusedPlan(server: Server): Promise<string | undefined> {
  const file = activeFile();
  return file !== undefined && (await server.describe(uriOf(file)))?.kind === 'plan' ? file : undefined;
}

export async function planOf(server: Server, given: CommandArguments): Promise<string> {
  const plain = given.file ?? (await focusedPlan(server));
  if (plain !== undefined) return plain;
  const choices: Choice<string>[] = [];
  for (const { uri } of workspace.textDocuments) {
    if ((await server.describe(uri))?.kind === 'plan') {
      choices.push({ label: workspace.asRelativePath(uri), value: documentKeyOf(uri) });
    }
  }
  return pickOne('Which plan?', choices, 'Open a plan first, or run "Goalpost: New Plan".');
}

/** Newest first, each version once. */
export async function versionChoices(
  server: Server,
  topic: string,
  wanted: (entry: LogEntry) => boolean = () => true,
): Promise<Choice<string>[]> {
  const { versions } = (await server.run('log', { topic })).result;
  const current = versions.find((entry) => entry.current);
  const entries = [
    ...new Map(
      versions.map((entry) => [entry.version, entry.version === current?.version ? current : entry]),
    ).values(),
  ];
  return entries
    .filter(wanted)
    .reverse()
    .map(({ version, revision, current: isCurrent, retired }) => ({
      label: version,
      description: [revision?.alias, revision?.date, isCurrent && 'current', retired && 'retired']
        .filter(Boolean)
        .join(' · '),
      detail: revision?.rationale,
      value: version,
    }));
}

export function rowChoice(row: FindingRow): Choice<string> {
  return { label: row.title, description: `${row.dimension} · ${row.note}`, value: row.id };
}

export async function findingOf(
  server: Server,
  topic: string,
  given: CommandArguments,
  title: string,
  wanted: (row: FindingRow) => boolean = () => true,
): Promise<string> {
  if (given.finding !== undefined) return given.finding;
  const rows = (await server.run('findings', { topic })).result.rows.filter(wanted);
  const file = given.file ?? activeFile();
  const staleFirst = rows.toSorted(
    (a, b) => Number(b.standing === 'reverify') - Number(a.standing === 'reverify'),
  );
  // By its path, since another file may have its id.
  if (file !== undefined && dirname(file) === join(topic, 'findings')) return file;
  return pickOne(
    `${basename(topic)}: ${title}`,
    staleFirst.map((row) => ({ ...rowChoice(row), value: row.path ?? row.id })),
    'No finding here fits this command.',
  );
}

/** For a command that takes several: as given, or else the one. */
export async function findingsOf(...asked: Parameters<typeof findingOf>): Promise<string[]> {
  const [, , given] = asked;
  return given.findings ?? [await findingOf(...asked)];
}

export async function summaryOf(server: Server, topic: string): Promise<TopicSummary> {
  const [summary] = (await server.run('topics', { containing: join(topic, 'goal.json') })).result.topics;
  if (!summary) throw new Refusal(`There is no goal or task in ${topic}.`);
  return summary;
}

/** For a prompt's title: which findings, and of which topic. */
export async function findingsInWords(
  server: Server,
  topic: string,
  findings: readonly string[],
): Promise<string> {
  const [finding] = findings;
  const one =
    finding !== undefined && findings.length === 1
      ? (await server.run('why', { topic, finding })).result.title
      : undefined;
  return `${one === undefined ? count(findings.length, 'finding') : `“${shorten(one, 50)}”`} of ${basename(topic)}`;
}

export async function isTask(server: Server, topic: string): Promise<boolean> {
  return (await summaryOf(server, topic)).kind === 'task';
}
