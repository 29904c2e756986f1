// The agents that Goalpost can guard.
import type { Host } from '../../base/host/host';
import type { Adapter, HookInput } from './adapter';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { vscode } from './vscode';

export const AGENTS: readonly Adapter[] = [claudeCode, codex, copilot, gemini, vscode, cursor];

export function agentCalled(name: string): Adapter {
  const agent = AGENTS.find((each) => each.name === name);
  if (!agent) throw new Error(`it knows no agent called ${JSON.stringify(name)}`);
  return agent;
}

/** Some clients run the hooks that were installed for another, so the input is asked first. */
export function callerOf(input: HookInput, installedFor: Adapter): Adapter {
  return AGENTS.find((agent) => agent.isCaller?.(input, (name) => process.env[name])) ?? installedFor;
}

/** The title of the agent that started this process, if one did. */
export function runningAgent(host: Host): string | undefined {
  return AGENTS.find(({ variable }) => host.variable(variable))?.title;
}
