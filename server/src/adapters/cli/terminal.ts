// Whether a person is at the terminal, and asking them a question.
import type { Workspace } from '../../base/store/workspace';
import { runningAgent } from '../../guard/agents/all';
import { isAgentCommandRunning } from '../../guard/authorship';

/** Set by agents that Goalpost has no adapter for. */
const OTHER_AGENTS = ['AI_AGENT', 'AMP_CURRENT_THREAD_ID', 'ANTIGRAVITY_AGENT', 'AUGMENT_AGENT', 'OPENCODE'];

/** Some agents type into a real terminal, so one of their commands must not be running either. */
export function hasPersonAtTerminal({ host, cwd }: Workspace): boolean {
  if (!process.stdin.isTTY || runningAgent(host) || OTHER_AGENTS.some((name) => host.variable(name))) {
    return false;
  }
  return !isAgentCommandRunning(host, cwd);
}

/** Undefined where the input ends first. */
export async function ask(question: string): Promise<string | undefined> {
  const { createInterface } = await import('node:readline/promises');
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  return prompt
    .question(question)
    .catch(() => undefined)
    .finally(() => prompt.close());
}
