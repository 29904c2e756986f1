import { resolve } from 'node:path';
import type { Command } from 'commander';
import { version } from '../../../package.json';
import { closest, didYouMean } from '../json/suggest';
import { check } from '../operations/check';
import { hash } from '../operations/hash';
import { DESCRIPTIONS } from '../rules/all';
import { entryFor } from '../rules/manual';
import { count, listed } from '../shared/text';
import { Refusal } from '../shared/refusal';
import { asAnnotations, asSarif, reportOf } from './check-formats';
import { asCodeFrames } from './code-frames';
import { define, print, printJson, say, shownPath, workspaceFor, type CommonOptions } from './command';
import { showProgress } from './progress';

async function checkPaths(
  paths: string[],
  options: CommonOptions & { strict?: boolean; since?: string },
): Promise<void> {
  const targets = (paths.length > 0 ? paths : ['.']).map((path) => resolve(path));
  const { files, checked, skipped } = await check(workspaceFor(options), targets, {
    since: options.since,
    onProgress: (done, total) => showProgress('Checking', done, total),
  });
  if (options.format === 'json') printJson({ files: files.map(reportOf) });
  else if (options.format === 'sarif') printJson(asSarif(files.map(reportOf), version));
  else if (options.format === 'github') print(asAnnotations(files.map(reportOf)));
  else print(asCodeFrames(files, process.stdout.isTTY && process.stdout.hasColors()));
  const [errors = 0, warnings = 0, hints = 0] = ['error', 'warning', 'info'].map(
    (wanted) =>
      files.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity === wanted).length,
  );
  if (skipped.length > 0)
    say(`Skipped, as not a goal, a plan or one of their files: ${listed(skipped.map(shownPath))}`);
  say(
    `${count(checked, 'file')} checked: ${count(errors, 'error')}, ${count(warnings, 'warning')}, ${count(hints, 'hint')}.`,
  );
  if (errors > 0 || (options.strict && warnings > 0)) process.exitCode = 1;
}

export function addCheckCommands(program: Command): void {
  define(program, {
    usage: 'check [paths...]',
    summary: 'report every diagnostic in files or folders',
    example: 'check --strict --since origin/main',
    plans: true,
    formats: ['text', 'github', 'sarif'],
  })
    .option('--strict', 'fail on warnings too')
    .option('--since <ref>', 'also fail if history was rewritten since this git ref')
    .action(checkPaths);
  define(program, {
    usage: 'hash <files...>',
    summary: 'print the gv id of each goal or plan',
    example: 'hash reports/my-topic/goal.json',
  }).action((paths: string[], options: CommonOptions) => {
    const workspace = workspaceFor(options);
    const files = paths.map((path) => ({ path, id: hash(workspace, resolve(path)) }));
    if (options.format === 'json') printJson({ files });
    else print(files.map(({ id }) => `${id}\n`).join(''));
  });
  define(program, {
    usage: 'explain <code>',
    summary: 'explain a diagnostic',
    example: 'explain plan/cycle',
  }).action((code: string, options: CommonOptions) => {
    const description = DESCRIPTIONS.find((other) => other.code === code);
    if (!description)
      throw new Refusal(
        `There is no diagnostic called ${code}.${didYouMean(
          closest(
            code,
            DESCRIPTIONS.map((other) => other.code),
          ),
        )}`,
      );
    const { severity, explanation, fix = null } = description;
    if (options.format === 'json') printJson({ code, severity, explanation, fix });
    else print(entryFor(description));
  });
}
