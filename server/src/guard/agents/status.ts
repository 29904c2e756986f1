// Whether an agent is on this machine, and whether its guard works.
import { join } from 'node:path';
import { lastSeenPathOf } from '../../base/host/hook-io';
import { NEEDS_NODE } from '../../base/host/node-version';
import { Workspace } from '../../base/store/workspace';
import { isoSecond } from '../../protocol/dates';
import type { AgentStatus } from '../../protocol/guard';
import type { Adapter } from './adapter';
import { isPluginEnabled, pluginSourceOf } from './claude-plugin';
import { installedFolderOf, installedProgramOf, isInstalledProgramCurrent } from './installed-program';
import { faultInSettings, homeOf, hookedEvents, settingsPathOf } from './settings';
import { findHooksOff } from './switches';

/** Why the hook would not run. */
async function faultInProgram({ host }: Workspace, asPlugin: boolean): Promise<string | undefined> {
  if (!host.isOnPath('node')) return 'its hooks need `node` on the path';
  const program = asPlugin ? join(host.programFolder(), 'cli.js') : installedProgramOf(host);
  const failure = await host.runProgram('node', [program, '--version']);
  if (failure?.includes(NEEDS_NODE)) return `${NEEDS_NODE}, and the \`node\` on the path is older`;
  return (
    failure && `the program in ${installedFolderOf(host)} is missing or damaged. Install the guard again`
  );
}

export async function statusOfAgent(workspace: Workspace, agent: Adapter): Promise<AgentStatus> {
  const { host } = workspace;
  const { name, title } = agent;
  const settings = settingsPathOf(host, agent);
  const document = workspace.readFromDisk(settings);
  const hooked = hookedEvents(document, agent);
  const asPlugin = isPluginEnabled(document);
  const seenAt = host.statOf(lastSeenPathOf(name))?.mtimeMs;

  const found = host.isOnPath(agent.program) || host.statOf(homeOf(host, agent)) !== undefined;
  const installed = asPlugin || hooked.length > 0;
  const lastSeen = seenAt === undefined ? null : isoSecond(seenAt);
  const status = (works: boolean | null, note: string): AgentStatus => ({
    name,
    title,
    found,
    installed,
    works,
    last_seen: lastSeen,
    note,
    settings,
  });

  const unreadable = faultInSettings(document);
  if (unreadable) return status(false, `not guarded, or it cannot be told: ${settings}, ${unreadable}`);
  if (!installed) {
    return status(false, found ? `not guarded. Run: goalpost agents --install ${name}` : 'not found');
  }
  const switchedOff = await findHooksOff(workspace, agent);
  if (switchedOff) return status(false, `not guarded: ${switchedOff}`);
  if (!asPlugin && hooked.length < Object.keys(agent.events).length) {
    return status(false, `not guarded: some of its hooks are gone. Run: goalpost agents --install ${name}`);
  }

  const fault = await faultInProgram(workspace, asPlugin);
  if (fault) return status(false, `not guarded: ${fault}`);

  const isCurrent =
    isInstalledProgramCurrent(host) && (!asPlugin || pluginSourceOf(workspace) === installedFolderOf(host));
  const upgrade = isCurrent
    ? ''
    : `, by another build of Goalpost. For this one, run: goalpost agents --install ${name}`;
  if (lastSeen !== null) return status(true, `guarded; it last called at ${lastSeen}${upgrade}`);
  if (agent.approval) return status(null, `installed, and not yet called${upgrade}. ${agent.approval}`);
  return status(true, `guarded from its next start${upgrade}`);
}
