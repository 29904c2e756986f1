import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { JsonDocument } from '../json/document';
import { run } from '../operations/run';
import { GRAPH_FORMATS } from '../shared/graph';
import { define, perform, printJson, say, workspaceFor, type CommonOptions } from './command';

export function addPlanCommands(program: Command): void {
  const plan = program
    .command('plan')
    .description('start, repair, draw and store plans')
    .addHelpText('after', '\nExample:\n  goalpost plan fix draft.plan.json');
  define(plan, {
    usage: 'new <file>',
    summary: 'start a valid draft',
    example: 'plan new draft.plan.json',
    writes: true,
    plans: true,
  }).action(
    async (file: string, options: CommonOptions) =>
      void (await perform('newPlan', { file: resolve(file) }, options)),
  );
  define(plan, {
    usage: 'fix <file>',
    summary: 'repair order, a stray root and split outcomes, in place',
    example: 'plan fix draft.plan.json',
    writes: true,
    plans: true,
  })
    .addOption(
      new Option('--reverse', 'first turn round a graph that is written backwards').conflicts('asWritten'),
    )
    .option('--as-written', 'keep each dependency, even if the graph looks backwards')
    .action(async (file: string, options: CommonOptions & { reverse?: boolean; asWritten?: boolean }) => {
      const { errors } = await perform(
        'planFix',
        {
          file: resolve(file),
          direction: options.reverse ? 'reverse' : options.asWritten ? 'as-written' : undefined,
        },
        options,
      );
      if (errors > 0) process.exitCode = 1;
    });
  define(plan, {
    usage: 'graph <file>',
    summary: 'print the graph, broken or not',
    example: 'plan graph draft.plan.json --format svg > plan.svg',
    plans: true,
    formats: GRAPH_FORMATS,
  }).action(
    async (file: string, options: CommonOptions) =>
      void (await perform(
        'planGraph',
        { file: resolve(file), format: GRAPH_FORMATS.find((format) => format === options.format) },
        options,
      )),
  );
  define(plan, {
    usage: 'materialize <file>',
    summary: 'print the stored form; its review digest goes to standard error',
    example: 'plan materialize draft.plan.json --plan-id plan-0001-0a1b2c3d',
    plans: true,
  })
    .requiredOption('--plan-id <id>', "the name of the plan's folder")
    .action(async (file: string, options: CommonOptions & { planId: string }) => {
      const { result } = await run(workspaceFor(options), 'materialize', {
        file: resolve(file),
        planId: options.planId,
      });
      printJson(JSON.parse(result.text));
      say(`review digest: ${result.digest}`);
    });
  define(plan, {
    usage: 'list [dir]',
    summary: 'list governors and their plans',
    example: 'plan list',
  }).action(async (folder: string | undefined, options: CommonOptions) => {
    await perform(
      'governors',
      {},
      options,
      Object.assign(workspaceFor(options), { roots: [resolve(folder ?? '.')] }),
    );
  });
  define(plan, {
    usage: 'refused <plan-dir>',
    summary: 'print a refused plan, from its transcript',
    example: 'plan refused .harnery/governors/GOAL/plans/PLAN > draft.plan.json',
  }).action(async (folder: string, options: CommonOptions) => {
    const { text } = (await run(workspaceFor(options), 'refusedPlan', { folder: resolve(folder) })).result;
    const { value } = new JsonDocument(text);
    printJson(value ?? text);
  });
}
