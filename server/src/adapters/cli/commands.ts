// The subcommands, from the operations' definitions.
import { basename } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { JsonObject } from '../../base/json/values';
import type { Workspace } from '../../base/store/workspace';
import type { Parameter } from '../../core/parameters';
import type { OperationName } from '../../engine/operations/all';
import { run } from '../../engine/run';
import { topicNamed } from '../../goal/nearby';
import type { Operation } from '../../goal/operation';
import { subcommand, workspaceFor } from './options';
import { printResult, showProgress, type CommonOptions } from './output';

export interface Invocation {
  workspace: Workspace;
  args: JsonObject;
  options: CommonOptions & JsonObject;
}

/** For a subcommand that does more at a terminal than run its operation. */
export interface CommandExtension {
  extend?(command: Command): void;
  act(invocation: Invocation): Promise<void>;
}

export async function perform(name: OperationName, { workspace, args, options }: Invocation): Promise<void> {
  await printResult(
    await run(workspace, name, args, { dryRun: options.dryRun, onProgress: showProgress }),
    options,
  );
}

function parseNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

function optionFor({ cli = '', help, type, choices, optional: mayBeAbsent, mandatory }: Parameter): Option {
  const option = new Option(cli, type === 'array' ? `${help}; repeat for more` : help).makeOptionMandatory(
    mandatory === true || !mayBeAbsent,
  );
  if (type === 'array') {
    return option.argParser((value: string, earlier: string[] = []) => [...earlier, value]);
  }
  if (type === 'number') return option.argParser(parseNumber);
  return choices ? option.choices(choices) : option;
}

/** The topic may be left out, so the first word is one only if it names one or there is no other place for it. */
function positionalArguments(
  workspace: Workspace,
  slots: [string, Parameter][],
  words: string[],
): JsonObject {
  const [first, ...rest] = slots;
  const [word = ''] = words;
  const needed = rest.filter(([, slot]) => !slot.optional || slot.mandatory).length;
  const fits = words.length <= rest.length || rest.at(-1)?.[1].type === 'array';
  const looksLikePath = /[\\/]/.test(word) && !/^urn:|\.json$/.test(word) && !rest[0]?.[1].mayBePath;
  const isTopicLeftOut =
    first?.[1].names === 'topic' &&
    fits &&
    !isTopicName(workspace, word) &&
    (words.length <= needed || !looksLikePath);
  const filled = (isTopicLeftOut ? rest : slots).slice(0, words.length);
  return Object.fromEntries(
    filled.map(([name, { type }], at) => [name, type === 'array' ? words.slice(at) : words[at]]),
  );
}

/** Windows' shells leave a pattern to the program. One that matches nothing stays, to be reported as missing. */
async function expandPatterns(words: string[]): Promise<string[]> {
  if (process.platform !== 'win32') return words;

  const { glob } = await import('tinyglobby');
  const expanded = await Promise.all(
    words.map(async (word) => {
      const options = { onlyFiles: false, expandDirectories: false, caseSensitiveMatch: false };
      const matches = /[*?]/.test(word) ? await glob(word.replaceAll('\\', '/'), options) : [];
      return matches.length > 0 ? matches.sort() : [word];
    }),
  );
  return expanded.flat();
}

function isTopicName(workspace: Workspace, word: string): boolean {
  return (
    topicNamed(workspace, word) !== undefined && (!word.endsWith('.json') || basename(word) === 'goal.json')
  );
}

export function addOperation(
  parent: Command,
  name: OperationName,
  { summary, command: words, scope, parameters }: Operation,
  extension?: CommandExtension,
): void {
  if (!words) return;
  const command = subcommand(parent, summary, words);
  const onLine = Object.entries(parameters).filter(([, { cli }]) => cli !== undefined);
  const slots = onLine.filter(([, { cli }]) => !cli?.startsWith('-'));
  const flags = onLine
    .filter(([, { cli }]) => cli?.startsWith('-'))
    .map(([key, parameter]) => [key, optionFor(parameter)] as const);
  // Which words are missing is known only once the topic is, so the operation's own validation says.
  for (const [, { cli = '', help }] of slots) command.argument(cli.replace(/^<(.*)>$/, '[$1]'), help);
  command.usage(['[options]', ...slots.map(([, { cli }]) => cli)].join(' '));
  for (const [, option] of flags) command.addOption(option);
  if (scope.startsWith('writes')) {
    command.option('--dry-run', 'show what would be written, and write nothing');
  }
  for (const [flag, help] of Object.entries(words.ownFlags ?? {})) command.option(flag, help);
  extension?.extend?.(command);
  command.action(async () => {
    const options = command.opts<Invocation['options']>();
    const workspace = workspaceFor(options);
    const given = slots.some(([, { names, type }]) => names === 'path' && type === 'array')
      ? await expandPatterns(command.args)
      : command.args;
    const args = {
      ...positionalArguments(workspace, slots, given),
      ...Object.fromEntries(flags.map(([key, option]) => [key, options[option.attributeName()]])),
    };
    return extension
      ? extension.act({ workspace, args, options })
      : perform(name, { workspace, args, options });
  });
}
