// Offers a `harn` line, to copy or to type into a terminal. It is never run.

import { env, Uri, window, workspace } from 'vscode';
import which from 'which';
import { ABOUT_HARN, LONGEST_REASON, REASON_FLAG } from '../../../server/src/protocol/harn';
import { quoteForShell } from '../../../server/src/protocol/shell-word';
import { escapeForTerminal } from '../../../server/src/protocol/text';
import { documentKeyOf } from '../document-keys';
import { askText, pickOne } from './prompts';

const HARNERY = 'https://github.com/ryanjkelly/harnery';

async function withReason(title: string, line: string): Promise<string> {
  if (!line.endsWith(` ${REASON_FLAG}`)) return line;

  const reason = await askText(title, 'Your reason, which the planner will read', {
    validateInput: (text) =>
      text.trim() === '' || text.length > LONGEST_REASON ? 'Give 1 to 2,000 characters.' : undefined,
  });
  return `${line} ${quoteForShell(reason.trim())}`;
}

/** `harn` finds its governors from the working folder, and a new terminal starts in the workspace's. */
function toPaste(line: string, project: string): string {
  const [first, ...others] = workspace.workspaceFolders ?? [];
  const isWorkspace = first !== undefined && others.length === 0 && documentKeyOf(first.uri) === project;

  return isWorkspace ? line : `cd ${quoteForShell(project)} && ${line}`;
}

export async function offerHarnLine(title: string, next: string, project: string): Promise<void> {
  const line = await withReason(title, next);
  const isInstalled = which.sync('harn', { nothrow: true }) !== null;
  const how = await pickOne(title, [
    { label: 'Copy the command', detail: toPaste(line, project), value: 'copy' },
    { label: 'Place it in a terminal', description: 'you press Enter', value: 'terminal' },
    {
      label: 'About harn',
      description: isInstalled ? '' : 'not found on the path',
      detail: ABOUT_HARN,
      value: 'about',
    },
  ]);

  if (how === 'about') return void (await env.openExternal(Uri.parse(HARNERY)));
  if (how === 'copy') return env.clipboard.writeText(toPaste(line, project));

  const terminal = window.createTerminal({ name: 'harn', cwd: project });
  terminal.show();
  terminal.sendText(escapeForTerminal(line), false);
}
