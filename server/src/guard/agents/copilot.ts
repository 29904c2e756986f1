// Copilot CLI. It reads context only at the top of a reply, and shows the person only a line of progress.
import { join } from 'node:path';
import { commonReply, decodeCommon, permission, replyLine, type Adapter } from './adapter';

const TOOLS = {
  readers: /^(?:Read|Grep|Glob|WebFetch|WebSearch|TodoWrite|AskUserQuestion|view|report_intent)$/,
  editors: /^(?:Write|Edit|apply_patch)$/,
};

const EVENTS = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before tool': 'PreToolUse',
  'after tools': 'PostToolUse',
  stop: 'Stop',
};

export const copilot: Adapter = {
  name: 'copilot',
  title: 'Copilot CLI',
  program: 'copilot',
  variable: 'COPILOT_CLI',
  homeIn: (userHome, variable) => variable('COPILOT_HOME') || join(userHome, '.copilot'),
  settingsFile: join('hooks', 'goalpost.json'),
  requiredSettings: { version: 1 },
  events: EVENTS,
  hookEntry: (command, timeout) => ({ type: 'command', command, timeout }),
  hasHooksOff: (settings) => settings.disableAllHooks === true,
  approval: undefined,
  decode: (input) => decodeCommon(input, EVENTS, TOOLS),

  encode({ context, denial, question, blockReason, userMessage }, eventName) {
    const progress = userMessage ? replyLine({ type: 'progress', message: userMessage }) : '';
    const reply = replyLine({
      ...(question && permission(eventName, 'ask', question)),
      ...commonReply({ denial, blockReason }, eventName),
      ...(context && { additionalContext: context }),
    });
    return progress + reply;
  },
};
