// What every subcommand shares: its options, its workspace, and how it prints.
import { isAbsolute, relative, resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { midnightOf } from '../goal/dates';
import { prettyJson } from '../json/values';
import { run } from '../operations/run';
import type { ArgumentsOf, Done, OperationName, ResultOf } from '../shared/operations';
import { printable } from '../shared/text';
import { statOf } from '../workspace/disk';
import { harnessTopics } from '../workspace/nearby';
import { topicFolderAbove } from '../workspace/recognise';
import { Refusal } from '../shared/refusal';
import { Workspace } from '../workspace/workspace';
import { showProgress } from './progress';

export interface CommonOptions {
  format: string;
  now?: number;
  dryRun?: boolean;
  governor?: string;
  active?: string[];
}

function parseTime(text: string): number {
  // Date.parse would take a time with no zone as local, and guess at other spellings.
  const [, day = '', time = 'T00:00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? [];
  const parsed = Date.parse(`${day}T${time.replace('T', '')}${zone}`);
  if (midnightOf(day) === undefined || Number.isNaN(parsed))
    throw new InvalidArgumentError('Write it like 2026-03-01T12:00:00Z.');
  return parsed;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

interface Definition {
  usage: string;
  summary: string;
  example: string;
  writes?: boolean;
  /** It judges plans, and so takes the options that give their context. */
  plans?: boolean;
  formats?: readonly string[];
}

export function define(
  parent: Command,
  { usage, summary, example, writes, plans, formats = ['text'] }: Definition,
): Command {
  const command = parent
    .command(usage)
    .description(summary)
    .addOption(
      new Option('--format <format>', 'how to print the result')
        .choices([...formats, 'json'])
        .default(formats[0]),
    )
    .addOption(
      new Option('--now <date-time>', 'the time to take as now; UTC unless it has a zone')
        .env('GOALPOST_NOW')
        .argParser(parseTime),
    )
    .addHelpText('after', `\nExample:\n  goalpost ${example}`);
  if (writes) command.option('--dry-run', 'show what would be written, and write nothing');
  if (plans) {
    command.option('--governor <dir>', "judge drafts against this governor's folder, or one of its plans'");
    command.option(
      '--active <ids>',
      'ids of active work, separated by commas',
      (ids: string, earlier: string[] = []) => [
        ...earlier,
        ...ids
          .split(',')
          .map((id) => id.trim())
          .filter(Boolean),
      ],
    );
  }
  return command;
}

export function clockOf({ now }: CommonOptions): () => number {
  return now === undefined ? Date.now : () => now;
}

export function workspaceFor(options: CommonOptions): Workspace {
  const workspace = new Workspace({ clock: clockOf(options), keptCopies: process.env.GOALPOST_KEPT_COPIES });
  workspace.extraActive = options.active ?? [];
  workspace.onIndexing = ({ progress: { read, left } }) =>
    showProgress('Reading findings', read, read + left);
  if (options.governor === undefined) return workspace;
  if (!statOf(options.governor)?.isDirectory())
    throw new Refusal(`${options.governor} is not a governor's folder, such as .harnery/governors/GOAL.`);
  workspace.governorChoices.set('*', resolve(options.governor));
  return workspace;
}

/** A topic's folder, its goal.json, or its name in the harness at hand. */
export function topicPath(workspace: Workspace, given: string): string {
  const path = resolve(given);
  if (statOf(path) && topicFolderAbove(workspace, path) !== undefined) return path;
  return (
    harnessTopics(workspace, process.cwd()).find((folder) => resolve(folder, '..', given) === folder) ?? path
  );
}

export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return (isAbsolute(near) || near.startsWith('..') ? path : near).replaceAll('\\', '/');
}

export function say(message: string): void {
  showProgress('', 0, 0);
  process.stderr.write(`${printable(message)}\n`);
}

export function print(text: string): void {
  showProgress('', 0, 0);
  process.stdout.write(text);
}

/** JSON escapes most control characters, but not all that a terminal obeys. */
export function printJson(value: unknown): void {
  print(prettyJson(value).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`));
}

export function present(
  { result, report, warnings, changes }: Done<object>,
  { format, dryRun }: CommonOptions,
): void {
  if (format === 'json') printJson(dryRun ? { ...result, changes } : result);
  else print(report.map((line) => `${line}\n`).join(''));
  for (const warning of warnings) say(`warning: ${warning}`);
  if (!dryRun) return;
  for (const { action, path, to } of changes)
    say(`would ${action} ${shownPath(path)}${to ? ` to ${shownPath(to)}` : ''}`);
  say('Dry run: nothing was written.');
}

/** Runs an operation and prints its result. A `topic` among the arguments is as the user typed it. */
export async function perform<Name extends OperationName>(
  name: Name,
  args: ArgumentsOf<Name>,
  options: CommonOptions,
  workspace = workspaceFor(options),
): Promise<ResultOf<Name>> {
  const topic =
    'topic' in args && typeof args.topic === 'string' ? { topic: topicPath(workspace, args.topic) } : {};
  const done = await run(workspace, name, { ...args, ...topic }, { dryRun: options.dryRun });
  present(done, options);
  return done.result;
}
