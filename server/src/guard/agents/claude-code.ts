// Claude Code. Its guard is the plugin where `claude` is on the path, and otherwise hooks in its settings.
import { join } from 'node:path';
import { arrayOf, type JsonObject, objectOf, stringOf } from '../../base/json/values';
import type { GuardEvent } from '../../protocol/guard';
import {
  type Adapter,
  commandHook,
  commonReply,
  decodeCommon,
  flagOf,
  type HookInput,
  permission,
  replyLine,
} from './adapter';

const TOOLS = {
  readers:
    /^(?:Read|Grep|Glob|LS|WebFetch|WebSearch|TodoWrite|AskUserQuestion|ToolSearch|Skill|\w+PlanMode)$/,
  editors: /^(?:Write|Edit|MultiEdit|NotebookEdit)$/,
};

const EVENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before tool',
  PostToolBatch: 'after tools',
  Stop: 'stop',
} as const;

/** A person may have hooked these by hand. */
const OTHER_EVENTS = new Map<string, GuardEvent['type']>([
  ['PostToolUse', 'after tools'],
  ['PostToolUseFailure', 'after tools'],
  ['SubagentStop', 'ignored'],
]);

/** Any other that no person typed is taken for a person's, which excuses nothing that is owed. */
function isAutomatic({ prompt, source }: HookInput): boolean {
  return (
    /system|wakeup/.test(stringOf(source) ?? '') ||
    stringOf(prompt)?.startsWith('<task-notification>') === true
  );
}

/** Only a subagent is sure to end. */
function backgroundOf(input: HookInput): NonNullable<GuardEvent['background']> {
  const tasks = arrayOf(input.background_tasks).map(objectOf);
  const isAgent = ({ type }: JsonObject): boolean => type === 'subagent' || type === 'workflow';
  return {
    hasAgent: tasks.some(isAgent),
    shells: tasks.filter((task) => !isAgent(task)).map(({ id }) => stringOf(id) ?? ''),
  };
}

export const claudeCode: Adapter = {
  name: 'claude-code',
  title: 'Claude Code',
  program: 'claude',
  variable: 'CLAUDE_CODE_CHILD_SESSION',
  homeIn: (userHome, variable) => variable('CLAUDE_CONFIG_DIR') || join(userHome, '.claude'),
  settingsFile: 'settings.json',
  events: EVENTS,
  hookEntry: (line, event) => ({ hooks: [commandHook(line, event)] }),
  switchFiles: ({ home, project }) => [
    join(project, '.claude', 'settings.local.json'),
    join(project, '.claude', 'settings.json'),
    join(home, 'settings.json'),
  ],
  hasHooksOff: (settings) => flagOf(settings.disableAllHooks),
  approval: undefined,

  decode(input) {
    const event = decodeCommon(input, EVENTS, TOOLS);
    const type = OTHER_EVENTS.get(event.name) ?? event.type;
    return {
      ...event,
      type: type === 'prompt' && isAutomatic(input) ? 'ignored' : type,
      background: backgroundOf(input),
    };
  },

  encode: (answer, eventName) =>
    replyLine({
      ...(answer.question && permission(eventName, 'ask', answer.question)),
      ...commonReply(answer, eventName),
    }),
};
