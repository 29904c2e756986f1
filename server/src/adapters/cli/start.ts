// `goalpost start` at a terminal, where it asks which of the failing tests are this task's.
import { SETTINGS_NAME } from '../../base/store/layout';
import { run } from '../../engine/run';
import { Refusal } from '../../protocol/refusal';
import { type TestId, testInWords } from '../../protocol/tests';
import { count, escapeForTerminal } from '../../protocol/text';
import { type CommandExtension, type Invocation, perform } from './commands';
import { printMessage, showProgress } from './output';
import { ask } from './terminal';

/** More cannot be read and chosen from in a terminal. */
const MOST_LISTED = 30;

/** Undefined where the answer is neither "all", "none", nor numbers from the list. */
function chosenIn(answer: string, failing: readonly TestId[]): TestId[] | undefined {
  const words = answer
    .normalize('NFKC')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (words.length === 0 || words.join() === 'all') return [...failing];
  if (words.join() === 'none') return [];
  const chosen = words.map((word) => failing[Number(word) - 1]);
  return chosen.every((test) => test !== undefined) ? chosen : undefined;
}

async function askForTargets(failing: readonly TestId[]): Promise<TestId[]> {
  printMessage(`${count(failing.length, 'test fails', 'tests fail')} already:`);
  for (const [at, test] of failing.slice(0, MOST_LISTED).entries()) {
    printMessage(escapeForTerminal(`  ${at + 1}  ${testInWords(test)}`));
  }
  if (failing.length > MOST_LISTED) printMessage(`  … and ${failing.length - MOST_LISTED} more`);

  for (;;) {
    const answer = await ask("Which are this task's to fix? Give their numbers, all or none. [all] ");
    if (answer === undefined) throw new Refusal('No task was started.');
    const chosen = chosenIn(answer, failing);
    if (chosen) return chosen;
  }
}

async function startAfterAsking(invocation: Invocation): Promise<void> {
  const { workspace, args } = invocation;
  const { result } = await run(workspace, 'start', { ...args, survey: true }, { onProgress: showProgress });
  const failing = result.tests?.targets ?? [];
  const chosen = failing.length > 0 ? await askForTargets(failing) : [];
  const knownFailures = failing.filter((test) => !chosen.includes(test)).map(testInWords);

  const question = `Remember the ${count(knownFailures.length, 'other')} in ${SETTINGS_NAME}, so that no task asks again? [y/N] `;
  if (knownFailures.length > 0 && /^y/i.test((await ask(question)) ?? '')) {
    printMessage(
      (await run(workspace, 'rememberFailures', { folder: result.directory, tests: knownFailures })).summary,
    );
  }
  await perform('start', { ...invocation, args: { ...args, knownFailures } });
}

export const startCommand: CommandExtension = {
  act(invocation) {
    const { workspace, args, options } = invocation;
    const isDecided = args.knownFailures !== undefined || args.refactor === true || options.dryRun;
    const asks =
      !isDecided && options.format === 'text' && process.stderr.isTTY && workspace.hasPersonAtTerminal();
    return asks ? startAfterAsking(invocation) : perform('start', invocation);
  },
};
