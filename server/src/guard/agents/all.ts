// The agents that Goalpost can guard.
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
