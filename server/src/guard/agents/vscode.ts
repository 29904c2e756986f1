// VS Code's own agent. It runs the hooks in Copilot CLI's folder and in Claude Code's settings, and reads a reply in
// a form of its own: one JSON value, with a blocked stop inside `hookSpecificOutput`.
import { join } from 'node:path';
import { stringOf } from '../../base/json/values';
import {
  type Adapter,
  commandHook,
  COMMON_EVENTS,
  commonReply,
  decodeCommon,
  forEvent,
  isTimedCommonEvent,
  permission,
  replyLine,
} from './adapter';

const TOOLS = {
  readers:
    /^(?:read_\w+|\w+_search|search_\w+|get_\w+|list_dir|view_image|fetch_webpage|github_repo|memory|manage_todo_list|test_failure|terminal_\w+|vscode_askQuestions)$/,
  editors:
    /^(?:create_file|insert_edit_into_file|(?:multi_)?replace_string_in_file|apply_patch|edit_notebook_file)$/,
};

export const vscode: Adapter = {
  name: 'vscode',
  title: "VS Code's own agent",
  program: 'code',
  variable: 'COPILOT_AGENT',
  homeIn: (userHome) => join(userHome, '.vscode'),
  settingsFile: join('..', '.copilot', 'hooks', 'goalpost-vscode.json'),
  requiredSettings: { version: 1 },
  events: COMMON_EVENTS,
  hookEntry: commandHook,
  switchFiles: ({ project, configs }) => [
    join(project, '.vscode', 'settings.json'),
    join(configs, 'Code', 'User', 'settings.json'),
  ],
  hasHooksOff: ({ 'chat.useHooks': isOn }) => (typeof isOn === 'boolean' ? !isOn : undefined),
  approval:
    'VS Code has hooks as a preview, and runs them only where chat.useHooks is on and your organisation allows it.',

  // A new conversation may have no transcript yet. An extension of another agent's has the variable too, and sends no time.
  isCaller: (input, variable) =>
    /copilot-chat/i.test(stringOf(input.transcript_path) ?? '') ||
    (Boolean(variable('VSCODE_ESM_ENTRYPOINT')) && isTimedCommonEvent(input)),

  // With no folder open, it names none, and runs the hook in the user's home.
  decode: (input) => decodeCommon({ cwd: process.cwd(), ...input }, COMMON_EVENTS, TOOLS),

  encode: ({ blockReason, ...answer }, eventName) =>
    replyLine({
      ...(answer.question && permission(eventName, 'ask', answer.question)),
      ...commonReply(answer, eventName),
      ...(blockReason && forEvent(eventName, { decision: 'block', reason: blockReason })),
    }),
};
