// The copy of Goalpost that hooks run. It lies in the user's folder, so it outlives an upgrade or removal of
// the extension or the package that put it there.
import { dirname, join } from 'node:path';
import type { Host } from '../../base/host/host';
import { quoteForPosix } from '../../protocol/shell-word';
import type { Adapter } from './adapter';

/** It is the plugin too. */
export function installedFolderOf(host: Host): string {
  return join(host.stateFolder(), 'plugin');
}

export function installedProgramOf(host: Host): string {
  return join(installedFolderOf(host), 'program', 'cli.js');
}

export function isInstalledProgramCurrent(host: Host): boolean {
  return host.holdsCopyOf(installedFolderOf(host), dirname(host.programFolder()));
}

export function installProgram(host: Host): void {
  if (!isInstalledProgramCurrent(host)) {
    host.replaceWithCopy(installedFolderOf(host), dirname(host.programFolder()));
  }
}

/** In some clients a hook that fails blocks every tool, so this line succeeds even with no Node and no Goalpost. */
export function hookLineFor(host: Host, agent: Adapter): string {
  const program = installedProgramOf(host);
  // PowerShell reads the end of this as a command, and cmd.exe as arguments that the hook ignores.
  if (process.platform === 'win32') return `node "${program}" hook --agent ${agent.name} ; exit 0`;

  const userMessage = `Goalpost is not guarding this work: its hook could not run. Run goalpost agents to see why.`;
  const warning = agent.encode({ userMessage }, '').trim();
  return `node ${quoteForPosix(program)} hook --agent ${agent.name} || echo ${quoteForPosix(warning)}`;
}
