// The agents that Goalpost can guard.
import type { Host } from '../../base/host/host';
import type { Adapter } from './adapter';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';

export const AGENTS: readonly Adapter[] = [claudeCode, codex, copilot, gemini];

export function agentCalled(name: string): Adapter {
  const agent = AGENTS.find((each) => each.name === name);
  if (!agent) throw new Error(`it knows no agent called ${JSON.stringify(name)}`);
  return agent;
}

/** The title of the agent that started this process, if one did. */
export function runningAgent(host: Host): string | undefined {
  return AGENTS.find(({ variable }) => host.variable(variable))?.title;
}
