// Reshape Goal: dimensions, a preview, exclusions and a rationale, and then the new version.
import { basename } from 'node:path';
import { QuickPickItemKind } from 'vscode';
import type { ArgumentsOf } from '../../../server/src/engine/operations/all';
import { reshapeHeadline } from '../../../server/src/protocol/headlines';
import type { Done } from '../../../server/src/protocol/operations';
import { Refusal } from '../../../server/src/protocol/refusal';
import type { MembershipStatus, ReshapeResult } from '../../../server/src/protocol/results';
import { escapeForEditor } from '../../../server/src/protocol/text';
import { announceResult } from '../reports';
import type { Server } from '../server';
import type { Command, Services } from './command';
import { withOneDraft } from './drafts';
import type { CommandArguments } from './given';
import { askDimensions, askText, type Choice, confirm, pickMany } from './prompts';
import { withRetryPrompt } from './retry-prompt';
import { isTask, rowChoice, topicOf } from './targets';

type ReshapeArguments = ArgumentsOf<'reshape'>;

const GROUPS: [MembershipStatus, string][] = [
  ['excluded', 'excluded'],
  ['reverify', 're-verify'],
  ['carry', 'carry'],
];

async function dimensionChange(
  server: Server,
  topic: string,
): Promise<Pick<ReshapeArguments, 'add' | 'drop'>> {
  const { edited, choices } = (await server.run('dimensions', { topic })).result;
  if (edited || choices.length === 0) return {};
  const items: Choice<string>[] = choices.map(({ id, description, inGoal, findings }) => ({
    label: id,
    description: `${findings} found`,
    detail: description,
    picked: inGoal,
    value: id,
  }));
  const title = `Reshape ${basename(topic)}: dimensions`;
  const kept = await pickMany(title, 'Tick the dimensions of the next version', [
    ...items,
    { label: 'Another dimension…', value: '' },
  ]);
  const typed = kept.includes('') ? await askDimensions(title, 'New dimensions, separated by commas') : [];
  const had = choices.filter(({ inGoal }) => inGoal).map(({ id }) => id);
  return {
    add: [...kept, ...typed].filter((id) => id && !had.includes(id)),
    drop: had.filter((id) => !kept.includes(id)),
  };
}

async function exclusionChange(
  name: string,
  result: ReshapeResult,
): Promise<Pick<ReshapeArguments, 'exclude' | 'include'>> {
  const rows = (result.rows ?? []).filter((row) => GROUPS.some(([standing]) => standing === row.standing));
  if (rows.length === 0) return {};
  const choices = GROUPS.flatMap(([standing, label]): Choice<string>[] => [
    { label, kind: QuickPickItemKind.Separator, value: '' },
    ...rows
      .filter((row) => row.standing === standing)
      .map((row) => ({ ...rowChoice(row), picked: standing !== 'excluded' })),
  ]);
  const ticked = new Set(
    await pickMany(
      reshapeHeadline(result),
      `Untick a finding to exclude it from the new version of ${escapeForEditor(name)}`,
      choices,
    ),
  );
  return {
    exclude: rows.filter(({ id }) => !ticked.has(id)).map(({ id }) => id),
    include: rows.filter(({ id, standing }) => standing === 'excluded' && ticked.has(id)).map(({ id }) => id),
  };
}

function preview(server: Server, args: ReshapeArguments): Promise<Done<ReshapeResult>> {
  return server.run('reshape', { ...args, preview: true }, { dryRun: true });
}

/** Where the replaced version is lost, it asks whether to go on without, and sets that in `args`. */
async function firstPreview(
  server: Server,
  given: CommandArguments,
  args: ReshapeArguments,
  name: string,
): Promise<Done<ReshapeResult>> {
  try {
    return await withRetryPrompt(given, () => preview(server, args));
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason !== 'lost-base' || args.allowLostBase === false) {
      throw error;
    }
    await confirm(
      `The version that this edit of ${name} replaced cannot be found.`,
      'No snapshot, kept copy or git object that could be searched hashes to it. The history will have a hole where it stood.',
      'Reshape Without It',
    );
    args.allowLostBase = true;
    return preview(server, args);
  }
}

/** Asks for exclusions and a rationale beside the preview, and sets them in `args`. Returns the headline that was seen last. */
async function askBesidePreview(
  { server, reports }: Services,
  args: ReshapeArguments,
  name: string,
  first: Done<ReshapeResult>,
): Promise<string> {
  const shown = await reports.show(`${name}/Reshape preview`, first);
  try {
    if (!args.exclude) Object.assign(args, await exclusionChange(name, first.result));
    const chosen = await preview(server, args);
    await reports.show(`${name}/Reshape preview`, chosen);

    const headline = reshapeHeadline(chosen.result);
    args.rationale = await askText(
      headline,
      `Why is the goal of ${name} changing? This is kept with the new version.`,
    );
    return headline;
  } finally {
    await reports.close(shown);
  }
}

export const reshape: Command = async (services, given) => {
  const { server } = services;
  const topic = await topicOf(server, given);
  const name = basename(topic);
  const { rationale, from, plan, add, drop, exclude, include, alias, allowLostBase } = given;
  const args: ReshapeArguments = {
    topic,
    rationale,
    from,
    plan,
    add,
    drop,
    exclude,
    include,
    alias,
    allowLostBase,
  };
  if (!from && !add && !drop && rationale === undefined && !(await isTask(server, topic))) {
    Object.assign(
      args,
      await withOneDraft(services, topic, { ask: true }, () => dimensionChange(server, topic)),
    );
  }

  const first = await firstPreview(server, given, args, name);
  let seen =
    rationale === undefined
      ? await askBesidePreview(services, args, name, first)
      : reshapeHeadline(first.result);

  const done = await withRetryPrompt(given, async (again) => {
    const { previewToken, result } = again ? await preview(server, args) : first;
    // What is minted is always what the user was shown.
    if (again && reshapeHeadline(result) !== seen) {
      seen = reshapeHeadline(result);
      await confirm(
        `The reshape of ${name} is now different.`,
        [seen, ...result.changed].join('\n'),
        'Reshape',
      );
    }
    return server.run('reshape', args, { previewToken });
  });
  return announceResult(done);
};
