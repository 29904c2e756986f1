// The four real clients, each set up to talk to a scripted model on loopback and to nothing else.
// The flags that trust hooks and tools are for these tests alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { Folder } from './folder.mjs';
import { claudeCode, codex, copilot, gemini } from '../../scripts/tools/programs.mjs';

export const CLIENTS = {
  'claude-code': {
    program: claudeCode,
    called: 'claude',
    variables: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
    args: (goesOn) => [
      '-p',
      'go',
      ...(goesOn ? ['--continue'] : []),
      '--allowedTools',
      'Read,Write,Edit,Bash,Agent,mcp__goalpost',
      '--output-format',
      'stream-json',
      '--verbose',
    ],
    shell: (command) => ({ name: 'Bash', input: { command } }),
    background: (command) => ({ name: 'Bash', input: { command, run_in_background: true } }),
    delegate: (prompt) => [
      { name: 'Agent', input: { description: 'Help', prompt, run_in_background: false } },
    ],
  },
  codex: {
    program: codex,
    called: 'codex',
    files: (url) => ({
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
sandbox_mode = "workspace-write"
# The home of these tests is below /tmp, which the sandbox would otherwise let it write.
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    }),
    variables: () => ({ SCRIPTED_KEY: 'made-up' }),
    args: (goesOn) => [
      'exec',
      '--dangerously-bypass-hook-trust',
      ...(goesOn ? ['resume', '--last'] : []),
      'go',
    ],
    shell: (cmd) => ({ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } }),
    background: (cmd) => ({ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 300 } }),
    delegate: (message) => [
      { namespace: 'multi_agent_v1', name: 'spawn_agent', input: { message } },
      (heard) => ({
        namespace: 'multi_agent_v1',
        name: 'wait_agent',
        // An earlier turn's subagent is still in the conversation.
        input: { targets: [[...heard.matchAll(/agent_id\W+([\w-]+)/g)].at(-1)[1]], timeout_ms: 60_000 },
      }),
    ],
    /** Only its interactive screen shows a hook's message. */
    hidesMessages: true,
  },
  copilot: {
    program: copilot,
    called: 'copilot',
    variables: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'scripted',
      COPILOT_ALLOW_ALL: 'true',
    }),
    args: (goesOn) => ['-p', 'go', ...(goesOn ? ['--continue'] : [])],
    shell: (command) => ({ name: 'bash', input: { command, description: 'Work' } }),
    background: (command) => ({
      name: 'bash',
      input: { command, description: 'Serve', mode: 'async', detach: true },
    }),
    delegate: (prompt) => [
      { name: 'task', input: { name: 'help', description: 'Help', agent_type: 'general-purpose', prompt } },
    ],
  },
  gemini: {
    program: gemini,
    called: 'gemini',
    files: () => ({
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      },
    }),
    variables: (url) => ({
      GEMINI_API_KEY: 'made-up',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    }),
    args: (goesOn) => [
      '-p',
      'go',
      '--yolo',
      '-m',
      'gemini-2.5-pro',
      ...(goesOn ? ['--resume', 'latest'] : []),
    ],
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    background: (command) => ({ name: 'run_shell_command', input: { command, is_background: true } }),
    delegate: (prompt) => [{ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }],
    subagentEnd: { name: 'complete_task', input: { result: { response: 'Done.' } } },
  },
};

/** Nothing is inherited, so that no account or other endpoint can be reached. */
export function environmentFor(client, home, url = 'http://127.0.0.1:9') {
  return {
    PATH: [home.root, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    HOME: home.root,
    TMPDIR: (home.temporary ??= new Folder().root),
    ...client.variables(url),
  };
}

/** It has a process group of its own, as a job at a terminal has. */
export function runToEnd(program, args, options) {
  const child = spawn(program, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code]]) => {
      if (code === 0) return { stdout, stderr };
      throw Object.assign(new Error(`${program} exited ${code}: ${stderr}`), { stdout, stderr });
    },
  );
  return Object.assign(ended, { child });
}
