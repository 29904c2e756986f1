// What every subcommand shares.
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { Workspace } from '../../base/store/workspace';
import type { Operation } from '../../goal/operation';
import { timeOf } from '../../protocol/dates';
import { Refusal } from '../../protocol/refusal';
import { type CommonOptions, showProgress } from './output';
import { hasPersonAtTerminal } from './terminal';

function parseTime(text: string): number {
  const time = timeOf(text);
  if (time === undefined) throw new InvalidArgumentError('Write it like 2026-03-01T12:00:00Z.');
  return time;
}

export function subcommand(
  parent: Command,
  summary: string,
  { name, example, formats = ['text'], judgesPlans }: NonNullable<Operation['command']>,
): Command {
  const command = parent
    .command(name.replace(/^.* /, ''))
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
    .addHelpText('after', `\nExample:\n  goalpost ${name} ${example}`.trimEnd());

  if (!judgesPlans) return command;
  return command
    .option('--governor <dir>', "judge drafts against this governor's folder, or one of its plans'")
    .option(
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

export function clockOf({ now }: CommonOptions): () => number {
  return now === undefined ? Date.now : () => now;
}

export function workspaceFor(options: CommonOptions): Workspace {
  const { governor, active = [] } = options;
  const workspace = new Workspace({ clock: clockOf(options), keptCopies: process.env.GOALPOST_KEPT_COPIES });
  workspace.hasPersonAtTerminal = () => hasPersonAtTerminal(workspace);
  workspace.onIndexing = ({ progress: { read, left } }) =>
    showProgress('Reading findings', read, read + left);
  if (governor !== undefined && !workspace.host.statOf(governor)?.isDirectory()) {
    throw new Refusal(`${governor} is not a governor's folder, such as .harnery/governors/GOAL.`);
  }
  return workspace.choose({
    active,
    governors: new Map(governor === undefined ? [] : [['*', resolve(governor)]]),
  });
}
