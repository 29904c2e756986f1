// Writes docs/commands.md from the operations' definitions.
import type { Operation } from '../goal/operation';
import { DEFINITIONS } from './operations/all';

function entry({ command, summary, parameters }: Operation): string[] {
  if (!command) return [];
  const onLine = Object.values(parameters).filter(({ cli }) => cli !== undefined);
  const flags = onLine.filter(({ cli }) => cli?.startsWith('-'));
  const usage = [
    command.name,
    ...onLine.filter((parameter) => !flags.includes(parameter)).map(({ cli }) => cli),
  ].join(' ');
  const lines = [
    ...flags.map(
      ({ cli, help, optional: mayBeAbsent, mandatory }) =>
        `- \`${cli}\`${mayBeAbsent && !mandatory ? '' : ' (required)'}: ${help}`,
    ),
    ...Object.entries(command.ownFlags ?? {}).map(([flag, help]) => `- \`${flag}\`: ${help}`),

    ...(command.formats ? [`- \`--format\`: ${command.formats.join(', ')} or json`] : []),
  ];
  return [
    [`## \`${usage}\``, `${summary.replace(/^./, (first) => first.toUpperCase())}.`, lines.join('\n')]
      .filter(Boolean)
      .join('\n\n'),
  ];
}

export function commandReference(): string {
  const introduction = `# Commands

<!-- Generated from the operations' definitions by \`npm run docs\`. -->

The [command line](cli.md) page has the options that all commands share, and their JSON output.`;
  return `${[introduction, ...[...DEFINITIONS.values()].flatMap(entry)].join('\n\n')}\n`;
}
