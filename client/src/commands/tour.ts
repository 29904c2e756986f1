// Opens the walkthrough.
import { commands } from 'vscode';
import type { Command } from './command';

export const tour: Command = async () => {
  const open = (): Thenable<unknown> =>
    commands.executeCommand('workbench.action.openWalkthrough', 'goalpost.goalpost#start');
  // The editor reads extensions' walkthroughs only once it has been asked for one.
  await open();
  await open();
};
