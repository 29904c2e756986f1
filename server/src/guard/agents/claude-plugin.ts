// Claude Code's plugin, which brings the skill and the `goalpost` command as well as the hooks.
import { join } from 'node:path';
import { JsonDocument } from '../../base/json/document';
import { objectOf, stringOf } from '../../base/json/values';
import { Workspace } from '../../base/store/workspace';
import { Refusal } from '../../protocol/refusal';
import { claudeCode } from './claude-code';
import { installedFolderOf, installProgram } from './installed-program';
import { homeOf } from './settings';

const PLUGIN = 'goalpost@goalpost';

export function isPluginEnabled(settings: JsonDocument | undefined): boolean {
  return objectOf(objectOf(settings?.value).enabledPlugins)[PLUGIN] === true;
}

/** The folder that Claude Code takes the plugin from. */
export function pluginSourceOf(workspace: Workspace): string | undefined {
  const known = workspace.readFromDisk(
    join(homeOf(workspace.host, claudeCode), 'plugins', 'known_marketplaces.json'),
  );
  return stringOf(objectOf(objectOf(objectOf(known?.value).goalpost).source).path);
}

async function runClaude({ host }: Workspace, ...args: string[]): Promise<void> {
  const failure = await host.runProgram(claudeCode.program, ['plugin', ...args]);
  if (failure !== undefined) throw new Refusal(`The plugin was not changed: ${failure}`);
}

export async function removePlugin(workspace: Workspace): Promise<void> {
  // That uninstalls its plugin too.
  if (pluginSourceOf(workspace) !== undefined) {
    await runClaude(workspace, 'marketplace', 'remove', 'goalpost');
  }
}

/** Claude Code keeps its own copy by version, so one from another build is removed first. */
export async function installPlugin(workspace: Workspace): Promise<void> {
  installProgram(workspace.host);
  await removePlugin(workspace);
  await runClaude(workspace, 'marketplace', 'add', installedFolderOf(workspace.host));
  await runClaude(workspace, 'install', PLUGIN);
}
