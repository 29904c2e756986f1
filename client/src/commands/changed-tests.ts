// What a person does with a changed test: compares it with its pinned text, accepts it, or puts it back.
import { basename } from 'node:path';
import { commands, type Disposable, Uri, workspace } from 'vscode';
import type { ArgumentsOf } from '../../../server/src/engine/operations/all';
import { testInWords, TESTS_CHECK } from '../../../server/src/protocol/tests';
import { escapeForEditor, listed, quote } from '../../../server/src/protocol/text';
import { announce, announceResult } from '../reports';
import type { Server } from '../server';
import type { Command } from './command';
import { consentFor } from './consent';
import { offerCopy } from './drafts';
import { type CommandArguments, isAsking } from './given';
import { askText, confirm } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { runWithProgress, saveIfEdited } from './running';
import { summaryOf } from './targets';
import { taskToActOn } from './tasks';

const SCHEME = 'goalpost-pinned';

/** As a task holds it, or as a review's base has it. */
type OldFile = ArgumentsOf<'pinnedText'> | ArgumentsOf<'baseText'>;

async function readOldFile(server: Server, args: OldFile): Promise<{ path: string; text: string }> {
  return (await ('commit' in args ? server.run('baseText', args) : server.run('pinnedText', args))).result;
}

/** The address says which text it is, so a diff outlasts a reload. */
export function providePinnedTexts(server: Server): Disposable {
  return workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ query }) {
      if (!query) return '';
      const args = JSON.parse(query) as OldFile;
      return (await readOldFile(server, args)).text;
    },
  });
}

function heldFile(topic: string, { file = '', tests = [] }: CommandArguments): ArgumentsOf<'pinnedText'> {
  return { topic, file, testFile: tests[0]?.file, names: tests.map(({ name }) => name) };
}

/** A new `version` makes the editor read the old text again. */
async function showDiff(
  server: Server,
  args: OldFile,
  version: string,
  label: string,
  { column }: CommandArguments,
): Promise<void> {
  const { path } = await readOldFile(server, args);
  const old = Uri.from({
    scheme: SCHEME,
    path: `/${args.file}`,
    query: JSON.stringify(args),
    fragment: version,
  });
  const now = await workspace.fs.stat(Uri.file(path)).then(
    () => Uri.file(path),
    () => old.with({ query: '' }),
  );
  const title = escapeForEditor(`${basename(path)}: ${label} ↔ now`);
  await commands.executeCommand('vscode.diff', old, now, title, { viewColumn: column });
}

export const compareTest: Command = async ({ server }, given) => {
  const args = heldFile(await taskToActOn(server, given), given);
  const { version } = await summaryOf(server, args.topic ?? '');
  await showDiff(server, args, version ?? '', 'as the task holds it', given);
};

export const compareWithBase: Command = ({ server }, given) => {
  const { topic: folder = '', file = '', version: commit = '' } = given;
  return showDiff(server, { folder, file, commit }, commit, 'the base', given);
};

export const acceptTest: Command = async ({ server }, given) => {
  const topic = await taskToActOn(server, given);
  const names = given.tests?.map(({ name }) => name);
  const consent = await consentFor(server, topic, [TESTS_CHECK]);
  const shown = given.shown ?? (await server.run('taskPage', { topic })).result.code ?? undefined;
  const rationale =
    given.rationale ??
    (await askText(
      `Accept ${names ? listed(names, 2) : 'the change'}`,
      'Why is the change right? This is kept with the task.',
    ));
  const tests = given.tests?.map(testInWords);

  const done = await runWithProgress(server, 'Accepting', 'accept', {
    topic,
    tests,
    rationale,
    shown,
    consent,
    onlyTests: true,
  });
  announce(done);
  // The task is a new version, of which nothing is known until its tests have run.
  await commands.executeCommand('goalpost.runChecks', { topic, only: [TESTS_CHECK] });
  return done.result;
};

export const confirmEasing: Command = async ({ server }, given) =>
  announceResult(
    await server.run('accept', {
      topic: await taskToActOn(server, given),
      rationale: 'Confirmed',
      expected: given.version,
    }),
  );

export const putBackTest: Command = async ({ server }, given) => {
  const args = heldFile(await taskToActOn(server, given), given);
  // What is typed is saved first, so that the copy has it and no later save undoes this.
  await saveIfEdited((await server.run('pinnedText', args)).result.path);
  const preview = await server.run<'putBack'>('putBack', args, { dryRun: true });
  if (isAsking(given)) {
    const isWholeFile = preview.result.whole_file;
    await confirm(
      `Put ${isWholeFile ? args.file : listed((args.names ?? []).map(quote), 3)} back as the task holds it?`,
      `${isWholeFile ? 'Any new test in the file goes too, and accepted ones stay' : 'The rest of the file stays'}. A copy is kept.`,
      'Put Back',
    );
  }
  const { summary, result } = await withRetryPrompt(given, () => server.run<'putBack'>('putBack', args));
  offerCopy(summary, result.kept);
  return result;
};
