// Claude Code. Its guard is the plugin where `claude` is on the path, and otherwise hooks in its settings.
import { join } from 'node:path';
import { arrayOf, stringOf } from '../../base/json/values';
import type { GuardEvent } from '../../protocol/guard';
import { commonReply, decodeCommon, permission, replyLine, type Adapter } from './adapter';

const TOOLS = {
  readers:
    /^(?:Read|Grep|Glob|LS|WebFetch|WebSearch|TodoWrite|AskUserQuestion|ToolSearch|Skill|\w+PlanMode)$/,
  editors: /^(?:Write|Edit|MultiEdit|NotebookEdit)$/,
};

const EVENTS = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before tool': 'PreToolUse',
  'after tools': 'PostToolBatch',
  stop: 'Stop',
};

/** A person may have hooked these by hand. */
const OTHER_EVENTS = new Map<string, GuardEvent['type']>([
  ['PostToolUse', 'after tools'],
  ['PostToolUseFailure', 'after tools'],
  ['SubagentStop', 'ignored'],
]);

export const claudeCode: Adapter = {
  name: 'claude-code',
  title: 'Claude Code',
  program: 'claude',
  variable: 'CLAUDE_CODE_CHILD_SESSION',
  homeIn: (userHome, variable) => variable('CLAUDE_CONFIG_DIR') || join(userHome, '.claude'),
  settingsFile: 'settings.json',
  events: EVENTS,
  hookEntry: (command, timeout) => ({ hooks: [{ type: 'command', command, timeout }] }),
  hasHooksOff: (settings) => settings.disableAllHooks === true,
  approval: undefined,

  decode(input) {
    const event = decodeCommon(input, EVENTS, TOOLS);
    const isNotification = stringOf(input.prompt)?.startsWith('<task-notification>');
    return {
      ...event,
      type: isNotification ? 'ignored' : (OTHER_EVENTS.get(event.name) ?? event.type),
      hasBackgroundWork: arrayOf(input.background_tasks).length > 0,
    };
  },

  encode: (answer, eventName) =>
    replyLine({
      ...(answer.question && permission(eventName, 'ask', answer.question)),
      ...commonReply(answer, eventName),
    }),
};
