import { dirname } from 'node:path';
import { installPlugin } from '../../agents/claude-plugin';
import { Refusal } from '../../protocol/refusal';
import { fileOperation, type Outcome } from '../operation';
import { aFlag } from '../parameters';

export const plugin = fileOperation({
  summary: "print the Claude Code plugin's folder, or install it",
  command: { name: 'plugin', example: '--install' },
  scope: 'writes files',
  parameters: { install: aFlag('have `claude` add it as a marketplace and install it', '--install') },
  async prepare(workspace, { install }, { dryRun }): Promise<Outcome<{ path: string; installed: boolean }>> {
    const { host, trusted } = workspace;
    // The program lives inside the plugin, since installing copies that folder alone.
    const path = dirname(host.programFolder());
    if (!install || dryRun) return { result: { path, installed: false }, report: [path] };
    if (!trusted) throw new Refusal('The plugin is installed only from a trusted workspace.');
    await installPlugin(workspace);
    return {
      result: { path, installed: true },
      summary: 'Installed the plugin. It guards from the next start of Claude Code.',
    };
  },
});
