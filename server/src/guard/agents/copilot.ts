// Copilot CLI. It reads context only at the top of a reply, and shows the person only a line of progress.
import { join } from 'node:path';
import {
  type Adapter,
  commandHook,
  COMMON_EVENTS,
  commonReply,
  decodeCommon,
  isTimedCommonEvent,
  permission,
  replyLine,
} from './adapter';

const TOOLS = {
  readers: /^(?:Read|Grep|Glob|WebFetch|WebSearch|TodoWrite|AskUserQuestion|view|report_intent)$/,
  editors: /^(?:Write|Edit|apply_patch)$/,
};

export const copilot: Adapter = {
  name: 'copilot',
  title: 'Copilot CLI',
  program: 'copilot',
  variable: 'COPILOT_CLI',
  homeIn: (userHome, variable) => variable('COPILOT_HOME') || join(userHome, '.copilot'),
  settingsFile: join('hooks', 'goalpost.json'),
  requiredSettings: { version: 1 },
  events: COMMON_EVENTS,
  hookEntry: commandHook,
  switchFiles: ({ home, project }) => [
    join(home, 'hooks', 'goalpost.json'),
    ...[join('.github', 'copilot'), '.claude'].flatMap((folder) =>
      ['settings.local.json', 'settings.json'].map((name) => join(project, folder, name)),
    ),
    join(home, 'settings.json'),
    join(home, 'config.json'),
  ],
  hasHooksOff: (settings) => settings.disableAllHooks === true || undefined,
  // Another agent that was started from its shell has the variable too, and sends no time.
  isCaller: (input, variable) => Boolean(variable('COPILOT_CLI')) && isTimedCommonEvent(input),
  approval: undefined,
  decode: (input) => decodeCommon(input, COMMON_EVENTS, TOOLS),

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
