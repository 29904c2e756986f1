// Gemini CLI. It counts time in milliseconds, and hangs when it is asked a question with no person there.
import { join } from 'node:path';
import { objectOf } from '../../base/json/values';
import { commonReply, decodeCommon, replyLine, type Adapter } from './adapter';

const TOOLS = {
  readers:
    /^(?:read_file|read_many_files|list_directory|glob|grep_search|search_file_content|web_fetch|google_web_search|write_todos|ask_user)$/,
  editors: /^(?:write_file|replace)$/,
};

const EVENTS = {
  start: 'SessionStart',
  prompt: 'BeforeAgent',
  'before tool': 'BeforeTool',
  'after tools': 'AfterTool',
  stop: 'AfterAgent',
};

export const gemini: Adapter = {
  name: 'gemini',
  title: 'Gemini CLI',
  program: 'gemini',
  variable: 'GEMINI_CLI',
  homeIn: (userHome, variable) => join(variable('GEMINI_CLI_HOME') || userHome, '.gemini'),
  settingsFile: 'settings.json',
  events: EVENTS,
  hookEntry: (command, seconds) => ({ hooks: [{ type: 'command', command, timeout: seconds * 1000 }] }),
  hasHooksOff: (settings) => objectOf(settings.hooksConfig).enabled === false,
  approval: 'Gemini CLI runs hooks only in a folder that you have trusted, and asks when it first opens one.',
  decode: (input) => decodeCommon(input, EVENTS, TOOLS),

  encode: ({ denial, ...answer }, eventName) =>
    replyLine({ ...commonReply(answer, eventName), ...(denial && { decision: 'deny', reason: denial }) }),
};
