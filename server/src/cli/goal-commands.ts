import { resolve } from 'node:path';
import type { Command } from 'commander';
import { define, perform, repeated, type CommonOptions } from './command';

interface ReshapeOptions extends CommonOptions {
  rationale: string;
  from?: string;
  addDimension?: string[];
  dropDimension?: string[];
  exclude?: string[];
  alias?: string;
  allowLostBase?: boolean;
}

export function addReadingCommands(program: Command): void {
  define(program, {
    usage: 'status <topic>',
    summary: 'show membership as of now; writes nothing',
    example: 'status reports/my-topic',
  })
    .option('--at <version>', 'an earlier version, by id or alias')
    .action(
      async (topic: string, options: CommonOptions & { at?: string }) =>
        void (await perform('status', { topic, at: options.at }, options)),
    );
  define(program, { usage: 'log <topic>', summary: 'show the lineage', example: 'log my-topic' }).action(
    async (topic: string, options: CommonOptions) => void (await perform('log', { topic }, options)),
  );
  define(program, {
    usage: 'diff <topic> [from] [to]',
    summary: 'show what changed between two versions, and what it costs',
    example: 'diff my-topic gv-0123456789ab',
  }).action(
    async (topic: string, from: string | undefined, to: string | undefined, options: CommonOptions) =>
      void (await perform('diff', { topic, from, to }, options)),
  );
  define(program, {
    usage: 'why <topic> <finding>',
    summary: 'show one finding across all versions',
    example: 'why my-topic finding-cost-tariffs.json',
  }).action(
    async (topic: string, finding: string, options: CommonOptions) =>
      void (await perform('why', { topic, finding }, options)),
  );
  define(program, {
    usage: 'corpus <topic>',
    summary: 'show dimensions against versions, and the coming expiry dates',
    example: 'corpus my-topic',
  }).action(
    async (topic: string, options: CommonOptions) => void (await perform('corpus', { topic }, options)),
  );
}

export function addVersionCommands(program: Command): void {
  define(program, {
    usage: 'init <dir>',
    summary: 'start a topic',
    example: 'init my-topic --statement "Decide whether to move" --dimension cost',
    writes: true,
  })
    .option('--statement <text>', 'the decision that the research enables')
    .option('--dimension <name>', 'a dimension; repeat for more', repeated)
    .action(async (folder: string, options: CommonOptions & { statement?: string; dimension?: string[] }) => {
      await perform(
        'init',
        { folder: resolve(folder), statement: options.statement, dimensions: options.dimension },
        options,
      );
    });
  define(program, {
    usage: 'reshape <topic>',
    summary: "mint the edited goal.json, another file, or the flags' change as a new version",
    example: 'reshape my-topic --add-dimension economic --rationale "The board asked about cost"',
    writes: true,
  })
    .requiredOption('--rationale <text>', 'why the goal changed')
    .option('--from <file>', 'take the new goal from this file')
    .option('--add-dimension <name>', 'add a dimension at the end; repeat for more', repeated)
    .option('--drop-dimension <name>', 'drop a dimension; repeat for more', repeated)
    .option('--exclude <finding>', 'leave a finding out; repeat for more', repeated)
    .option('--alias <name>', 'a name for the new version')
    .option('--allow-lost-base', 'mint even though the replaced version cannot be found')
    .action(async (topic: string, options: ReshapeOptions) => {
      const {
        rationale,
        from,
        addDimension: add,
        dropDimension: drop,
        exclude,
        alias,
        allowLostBase,
      } = options;
      await perform(
        'reshape',
        { topic, rationale, from: from && resolve(from), add, drop, exclude, alias, allowLostBase },
        options,
      );
    });
  const onTopic = {
    snapshot: 'save a snapshot of the current version',
    restore: 'undo an edit of goal.json that was never minted',
    recover: 'write missing or damaged snapshots again, from kept copies or git',
  };
  for (const name of ['snapshot', 'restore', 'recover'] as const) {
    define(program, {
      usage: `${name} <topic>`,
      summary: onTopic[name],
      example: `${name} my-topic`,
      writes: true,
    }).action(
      async (topic: string, options: CommonOptions) => void (await perform(name, { topic }, options)),
    );
  }
  const onVersion = {
    retire: 'retire a version, so that its findings need not be kept at hand',
    revive: 'make a retired version live again',
  };
  for (const name of ['retire', 'revive'] as const) {
    define(program, {
      usage: `${name} <topic> <version>`,
      summary: onVersion[name],
      example: `${name} my-topic gv-0123456789ab`,
      writes: true,
    }).action(
      async (topic: string, version: string, options: CommonOptions) =>
        void (await perform(name, { topic, version }, options)),
    );
  }
}
