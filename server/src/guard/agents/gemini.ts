// Gemini CLI. It counts time in milliseconds, and hangs when it is asked a question with no person there.
import { join } from 'node:path';
import { objectOf, stringsOf } from '../../base/json/values';
import { HOOK_SECONDS } from '../../protocol/guard';
import { type Adapter, commandHook, commonReply, decodeCommon, replyLine } from './adapter';

const TOOLS = {
  readers:
    /^(?:read_file|read_many_files|list_directory|glob|grep_search|search_file_content|web_fetch|google_web_search|write_todos|ask_user)$/,
  editors: /^(?:write_file|replace)$/,
};

const EVENTS = {
  SessionStart: 'start',
  BeforeAgent: 'prompt',
  BeforeTool: 'before tool',
  AfterTool: 'after tools',
  AfterAgent: 'stop',
} as const;

export const gemini: Adapter = {
  name: 'gemini',
  title: 'Gemini CLI',
  program: 'gemini',
  variable: 'GEMINI_CLI',
  homeIn: (userHome, variable) => join(variable('GEMINI_CLI_HOME') || userHome, '.gemini'),
  settingsFile: 'settings.json',
  events: EVENTS,
  hookEntry: (line, event) => ({
    hooks: [{ ...commandHook(line, event), timeout: HOOK_SECONDS[event] * 1000 }],
  }),
  switchFiles: ({ home, project }) => [
    join(project, '.gemini', 'settings.json'),
    join(home, 'settings.json'),
  ],
  hasHooksOff(settings, line) {
    const { enabled, disabled } = objectOf(settings.hooksConfig);
    return enabled === false || stringsOf(disabled).includes(line) || undefined;
  },
  approval: 'Gemini CLI runs hooks only in a folder that you have trusted, and asks when it first opens one.',
  decode: (input) => decodeCommon(input, EVENTS, TOOLS),

  encode: ({ denial, ...answer }, eventName) =>
    replyLine({ ...commonReply(answer, eventName), ...(denial && { decision: 'deny', reason: denial }) }),
};
