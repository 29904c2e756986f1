// Cursor. Before a tool it takes only "allow", which may skip its own question, or "deny", so that is not hooked.
// At a stop it takes only a message to send as the person's next, so what is for the person goes that way too.
import { join } from 'node:path';
import { numberOf, stringOf, stringsOf } from '../../base/json/values';
import { HOOK_SECONDS, PASS_IT_ON } from '../../protocol/guard';
import { type Adapter, decodeCommon, replyLine } from './adapter';

const TOOLS = {
  readers: /^(?:Read|ReadLints|Grep|Glob|LS|List|SemanticSearch|WebSearch|WebFetch|TodoWrite|AskQuestion)$/,
  editors: /^(?:Write|Edit|StrReplace|Delete|EditNotebook)$/,
};

const EVENTS = {
  sessionStart: 'start',
  beforeSubmitPrompt: 'prompt',
  postToolUse: 'after tools',
  postToolUseFailure: 'after tools',
  stop: 'stop',
} as const;

/** By default it sends five messages at most, and a goal may have seven rounds. */
const MOST_FOLLOW_UPS = 10;

/** On Windows it writes a folder as a URL's path. */
function pathOfRoot(root: string): string {
  return root.replace(/^\/(?=[a-z]:)/i, '');
}

export const cursor: Adapter = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor',
  variable: 'CURSOR_AGENT',
  homeIn: (userHome) => join(userHome, '.cursor'),
  settingsFile: 'hooks.json',
  requiredSettings: { version: 1 },
  events: EVENTS,
  hookEntry: (command, event) => ({
    command,
    timeout: HOOK_SECONDS[event],
    ...(event === 'stop' && { loop_limit: MOST_FOLLOW_UPS }),
  }),
  switchFiles: () => [],
  hasHooksOff: () => undefined,
  approval: undefined,
  isCaller: (input) => 'conversation_id' in input && 'workspace_roots' in input,

  decode(input) {
    const [root] = stringsOf(input.workspace_roots).map(pathOfRoot);
    const common = { ...input, session_id: input.conversation_id, cwd: root ?? process.cwd() };
    // It sends `preToolUse` to a hook of Claude Code's.
    const event = decodeCommon(common, { ...EVENTS, preToolUse: 'before tool' }, TOOLS);
    const isInterrupted = event.type === 'stop' && (stringOf(input.status) ?? 'completed') !== 'completed';
    return {
      ...event,
      type: isInterrupted ? 'ignored' : event.type,
      tools: event.tools.map((tool) => ({ ...tool, folders: [...tool.folders, ...stringsOf([input.cwd])] })),
      isRepeatedStop: (numberOf(input.loop_count) ?? 0) > 0,
    };
  },

  encode({ context, denial, blockReason, userMessage }, eventName) {
    const forPerson = userMessage && `${PASS_IT_ON}\n${userMessage}`;
    const followUp = blockReason ? [blockReason, userMessage].filter(Boolean).join('\n\n') : forPerson;
    // A fault is told with no event's name, and at whichever event it is.
    return replyLine({
      ...(context && { additional_context: context }),
      ...(denial && { permission: 'deny', agent_message: denial, user_message: denial }),
      ...(followUp && ['stop', ''].includes(eventName) && { followup_message: followUp }),
    });
  },
};
