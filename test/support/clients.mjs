// The four real clients, each set up to talk to a scripted model on loopback and to nothing else.
// The flags that trust hooks and tools are for these tests alone.
import { execFile } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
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
      'Read,Write,Edit,Bash,mcp__goalpost',
      '--output-format',
      'stream-json',
      '--verbose',
    ],
    shell: (command) => ({ name: 'Bash', input: { command } }),
  },
  codex: {
    program: codex,
    called: 'codex',
    files: (url) => ({
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
sandbox_mode = "danger-full-access"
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
  },
};

/** Nothing is inherited, so that no account or other endpoint can be reached. */
export function environmentFor(client, home, url = 'http://127.0.0.1:9') {
  return {
    PATH: [home.root, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    HOME: home.root,
    ...client.variables(url),
  };
}

export function runToEnd(program, args, options) {
  const running = promisify(execFile)(program, args, { ...options, maxBuffer: 2 ** 26 });
  running.child.stdin.end();
  return running;
}
