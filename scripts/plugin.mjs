// The plugin holds the one copy of the program, since installing it copies its folder alone.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

export const PROGRAM = 'dist/plugin/program';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

function hook(timeout, matcher) {
  const args = ['${CLAUDE_PLUGIN_ROOT}/program/cli.js', 'hook'];
  return [{ matcher, hooks: [{ type: 'command', command: 'node', args, timeout }] }];
}

export function writePlugin() {
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  cpSync('plugin', 'dist/plugin', { recursive: true });
  for (const folder of ['bin', 'hooks']) mkdirSync(`dist/plugin/${folder}`);
  const hooks = {
    SessionStart: hook(120),
    UserPromptSubmit: hook(120),
    PreToolUse: hook(30, 'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell'),
    PostToolBatch: hook(120),
    // A goal's commands may run here, for ten minutes each.
    Stop: hook(3600),
  };
  writeFileSync('dist/plugin/hooks/hooks.json', json({ hooks }));
  writeFileSync(
    'dist/plugin/.claude-plugin/plugin.json',
    json({ ...read('plugin/.claude-plugin/plugin.json'), version: read('package.json').version }),
  );
  // It may be copied below a package whose files are ES modules.
  writeFileSync('dist/plugin/package.json', json({ type: 'commonjs' }));
  cpSync('LICENSE', 'dist/plugin/LICENSE');
  for (const [path, program] of [
    ['dist/cli.js', './plugin/program'],
    ['dist/plugin/bin/goalpost', '../program'],
  ])
    writeFileSync(path, `#!/usr/bin/env node\nrequire('${program}/cli.js');\n`, { mode: 0o755 });
}
