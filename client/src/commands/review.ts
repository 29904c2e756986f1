// Review Branch: the base's tests on today's code, with no task.
import { shownCommand } from '../../../server/src/protocol/text';
import type { Command } from './command';
import { askText, confirm, pickFolder } from './prompts';
import { runWithProgress, saveBeforeRunning } from './running';

export const reviewBranch: Command = async ({ server, branches }, given) => {
  const path = given.folder ?? given.topic ?? (await pickFolder('Review which folder?'));
  await saveBeforeRunning();
  const { screen, result } = await server.run('review', { path, test: given.testCommand });
  if (!screen) {
    branches.show(path, undefined);
    return result;
  }

  const { suite } = result;
  const test = suite
    ? given.testCommand
    : await askText('Review Branch', `No test command was found. Which runs the tests, in ${path}?`);
  branches.show(path, test);
  if (suite && given.confirmed !== true) {
    const detail = `${shownCommand(suite.command)}\n\nIt runs in ${suite.directory}, and in a copy with the code of ${result.since}.`;
    await confirm("Run this branch's tests?", detail, 'Run');
  }

  const done = await runWithProgress(server, 'Reviewing the branch', 'review', {
    path,
    test,
    consent: test ?? suite?.command,
  });
  branches.show(path, test);
  return done.result;
};
