import { lastSeenPathOf } from '../../base/host/hook-io';
import { JsonDocument } from '../../base/json/document';
import { Workspace } from '../../base/store/workspace';
import { type Change, planWrite } from '../../base/write/changes';
import { commit } from '../../base/write/commit';
import { fileOperation, type Outcome } from '../../core/operation';
import { aChoice, optional } from '../../core/parameters';
import type { AgentStatus } from '../../protocol/guard';
import { Refusal } from '../../protocol/refusal';
import type { Adapter } from './adapter';
import { agentCalled, AGENTS } from './all';
import { claudeCode } from './claude-code';
import { installPlugin, isPluginEnabled, pluginSourceOf, removePlugin } from './claude-plugin';
import {
  hookLineFor,
  installedFolderOf,
  installProgram,
  isInstalledProgramCurrent,
} from './installed-program';
import { faultInSettings, hookedEvents, settingsPathOf, withHooks, withoutHooks } from './settings';
import { statusOfAgent } from './status';
import { findHooksOff } from './switches';

const NAMES = AGENTS.map(({ name }) => name);

type Agents = Outcome<{ agents: AgentStatus[] }>;

/** What was done, and what is still to be written. */
interface Done {
  summary: string;
  changes: Change[];
}

function requireSettings(workspace: Workspace, path: string): JsonDocument | undefined {
  const document = workspace.readFromDisk(path);
  const fault = faultInSettings(document);
  if (fault) throw new Refusal(`Nothing was changed, because ${path} cannot be read: ${fault}`);
  return document;
}

async function installGuard(workspace: Workspace, agent: Adapter, dryRun: boolean): Promise<Done> {
  const { host } = workspace;
  const path = settingsPathOf(host, agent);
  const before = requireSettings(workspace, path);
  const switchedOff = await findHooksOff(workspace, agent);
  const installed = [
    `Installed the guard for ${agent.title}, from its next start.`,
    switchedOff ? `But ${switchedOff}.` : agent.approval,
  ]
    .filter(Boolean)
    .join(' ');
  const unchanged = { summary: `The guard for ${agent.title} is already installed.`, changes: [] };
  const isCurrent = isInstalledProgramCurrent(host);

  if (agent === claudeCode && host.isOnPath(agent.program) && hookedEvents(before, agent).length === 0) {
    if (isCurrent && isPluginEnabled(before) && pluginSourceOf(workspace) === installedFolderOf(host)) {
      return unchanged;
    }
    if (!dryRun) await installPlugin(workspace);
    return { summary: installed, changes: [] };
  }

  const changes = planWrite(path, before, withHooks(before, agent, hookLineFor(host, agent)).source);
  if (isCurrent && changes.length === 0) return unchanged;
  if (!dryRun) installProgram(host);
  return { summary: installed, changes };
}

async function removeGuard(workspace: Workspace, agent: Adapter, dryRun: boolean): Promise<Done> {
  const path = settingsPathOf(workspace.host, agent);
  const isPlugin = isPluginEnabled(requireSettings(workspace, path));
  if (isPlugin && !dryRun) await removePlugin(workspace);

  const before = requireSettings(workspace, path);
  const changes = before ? planWrite(path, before, withoutHooks(before, agent).source) : [];
  if (!dryRun) workspace.host.removeTree(lastSeenPathOf(agent.name));
  const summary =
    isPlugin || changes.length > 0
      ? `Removed the guard from ${agent.title}.`
      : `${agent.title} has no guard to remove.`;
  return { summary, changes };
}

export const agents = fileOperation({
  summary: 'say which agents are found and whether each guard works, or install or remove one',
  command: { name: 'agents', example: '--install codex' },
  scope: 'writes files',
  parameters: {
    install: optional(aChoice(NAMES, "add the guard to this agent's settings", '--install <name>')),
    remove: optional(aChoice(NAMES, 'take it out again', '--remove <name>')),
  },
  async prepare(workspace, { install, remove }, { dryRun = false }): Promise<Agents> {
    if (install && remove) throw new Refusal('Say one of --install and --remove.', 'usage');
    if (!workspace.trusted) throw new Refusal('Agents are looked at only from a trusted workspace.');

    const name = install ?? remove;
    const done =
      name === undefined
        ? undefined
        : await (install ? installGuard : removeGuard)(workspace, agentCalled(name), dryRun);
    // The result tells how they stand afterwards, so the file is written first.
    if (done && !dryRun) commit(workspace, { changes: done.changes });

    const statuses = await Promise.all(AGENTS.map((agent) => statusOfAgent(workspace, agent)));
    const lines = statuses.map((status) => `${status.name.padEnd(13)}${status.note}`);
    return {
      result: { agents: statuses },
      summary: done?.summary,
      report: done ? [done.summary] : lines,
      changes: dryRun ? done?.changes : [],
    };
  },
});
