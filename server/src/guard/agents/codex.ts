// Codex. It discards a reply that has an unknown field, and runs a tool that a hook asks about, so it is never asked.
import { join } from 'node:path';
import { commonReply, decodeCommon, replyLine, type Adapter } from './adapter';

const TOOLS = { readers: /^(?:update_plan|view_image|web_search)$/, editors: /^apply_patch$/ };

const EVENTS = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before tool': 'PreToolUse',
  'after tools': 'PostToolUse',
  stop: 'Stop',
};

export const codex: Adapter = {
  name: 'codex',
  title: 'Codex',
  program: 'codex',
  variable: 'CODEX_THREAD_ID',
  homeIn: (userHome, variable) => variable('CODEX_HOME') || join(userHome, '.codex'),
  settingsFile: 'hooks.json',
  events: EVENTS,
  hookEntry: (command, timeout) => ({ hooks: [{ type: 'command', command, timeout }] }),
  hasHooksOff: () => false,
  approval:
    'At its next start Codex asks you to approve each of the five hooks. It skips in silence any that you do not.',
  decode: (input) => decodeCommon(input, EVENTS, TOOLS),
  encode: (answer, eventName) => replyLine(commonReply(answer, eventName)),
};
