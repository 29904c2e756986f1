// From a refused plan back to its governor: comparing rounds, and sending a fixed plan back.
import { basename, dirname } from 'node:path';
import { commands, env, Uri, window } from 'vscode';
import type { ResultOf } from '../../../server/src/engine/operations/all';
import type { Done } from '../../../server/src/protocol/operations';
import type { PlanSummary } from '../../../server/src/protocol/results';
import { escapeForEditor, listed } from '../../../server/src/protocol/text';
import { announceResult } from '../reports';
import type { Server } from '../server';
import type { Command, Services } from './command';
import { offerCopy } from './drafts';
import type { CommandArguments } from './given';
import { listedPlanOf, listedPlans } from './governors';
import { offerHarnLine } from './harn-line';
import { confirm, pickOne } from './prompts';
import { focusedPlan, planOf } from './targets';

async function showDifference(
  { server, reports }: Services,
  from: string,
  to: string,
  title: string,
): Promise<Done<ResultOf<'planDiff'>> & { shown: Uri }> {
  const done = await server.run('planDiff', { from, to, texts: true });
  const shown = reports.document(`0/${basename(from)}.json`, done.result.texts?.[0] ?? '');
  const after = reports.document(`1/${basename(to)}.json`, done.result.texts?.[1] ?? '');
  await commands.executeCommand('vscode.diff', shown, after, escapeForEditor(title));
  return { ...done, shown };
}

export const comparePlans: Command = async (services, given) => {
  const { server } = services;
  const draft = await focusedPlan(server);
  const rounds = (await listedPlans(server)).flatMap(({ id, folder, governor, rounds: texts }) =>
    texts.flatMap((survives, at) =>
      survives
        ? [
            {
              label: texts.length > 1 ? `${id}, round ${at + 1}` : id,
              description: governor,
              value: `${folder}@${at + 1}`,
            },
          ]
        : [],
    ),
  );
  const choices = [
    ...rounds,
    ...(draft === undefined || draft.includes('.harnery')
      ? []
      : [{ label: basename(draft), description: 'the open draft', value: draft }]),
  ];
  const own = choices.filter(({ value }) => given.folder !== undefined && value.startsWith(given.folder));
  const first = given.from ?? (await pickOne('Compare which plan or round?', own.length > 0 ? own : choices));
  const second =
    given.to ??
    (await pickOne(
      'Compare it with',
      choices.filter(({ value }) => value !== first),
      'There is no other plan or round.',
    ));
  const [from = first, to = second] = given.from
    ? []
    : choices.map(({ value }) => value).filter((value) => value === first || value === second);
  return announceResult(await showDifference(services, from, to, `${basename(from)} ↔ ${basename(to)}`));
};

/** A fix is told as its difference from a plan, so a draft that answers none is first given one. */
async function guidanceFor(
  server: Server,
  file: string,
  given: CommandArguments,
): Promise<ResultOf<'planGuidance'>> {
  const { result } = await server.run('planGuidance', { file });
  if (result.plan !== null) return result;

  const isOpen = ({ status }: PlanSummary): boolean => !['applied', 'completed', 'reopened'].includes(status);
  const { folder } = await listedPlanOf(server, given, 'Which plan does this draft fix?', isOpen);
  await server.governors.set({ file, governor: folder });

  return (await server.run('planGuidance', { file })).result;
}

/** Replaces a pending proposal where Harnery allows that, and otherwise words the fix for the planner. */
export const sendBack: Command = async (services, given) => {
  const { server, reports } = services;
  const file = await planOf(server, given);
  const result = await guidanceFor(server, file, given);

  if (result.errors.length > 0 && !given.confirmed) {
    await confirm(
      'This draft is not fixed yet, so it cannot be sent as the fix.',
      result.errors.slice(0, 5).join('\n'),
      'Send Only the Faults',
    );
  }

  if (result.replaceable && result.errors.length === 0) {
    const { path, replacing, lines } = (await server.run('planReplace', { file }, { dryRun: true })).result;
    const id = basename(dirname(path));
    const { shown } = await showDifference(services, path, file, `${id} ↔ your draft`);
    const ways = [
      { label: 'Replace the proposal', description: 'a copy is kept', detail: lines.join('; '), value: true },
      { label: 'Reject it, with guidance for the planner', value: false },
    ];
    const replaces =
      given.confirmed ?? (await pickOne(`Send back ${id}`, ways).finally(() => reports.close(shown)));
    if (replaces) {
      const done = await server.run('planReplace', { file, replacing });
      await window.showTextDocument(Uri.file(path));
      offerCopy(done.summary, done.result.kept);
      return done.result;
    }
  }
  if (result.left_out.length > 0) {
    const showsAll = await pickOne(
      `Harnery takes 2,000 characters, so this leaves out: ${listed(result.left_out, 3)}`,
      [
        { label: 'Send what fits', value: false },
        { label: 'Open the full text', value: true },
      ],
    );
    if (showsAll) {
      await window.showTextDocument(reports.document('Guidance.goalpost-report', result.full_text));
      return result;
    }
  }
  if (result.command !== null && result.project !== null) {
    await offerHarnLine('Send the fix back as a reason', result.command, result.project);
  } else {
    await env.clipboard.writeText(
      await pickOne(result.note, [{ label: 'Copy the guidance', detail: result.text, value: result.text }]),
    );
  }
  return result;
};
