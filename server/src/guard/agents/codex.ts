// Codex. It discards a reply that has an unknown field, and runs a tool that a hook asks about, so it is never asked.
import { join } from 'node:path';
import { objectOf } from '../../base/json/values';
import {
  type Adapter,
  commandHook,
  COMMON_EVENTS,
  commonReply,
  decodeCommon,
  flagOf,
  replyLine,
} from './adapter';

const TOOLS = { readers: /^(?:update_plan|view_image|web_search)$/, editors: /^apply_patch$/ };

export const codex: Adapter = {
  name: 'codex',
  title: 'Codex',
  program: 'codex',
  variable: 'CODEX_THREAD_ID',
  homeIn: (userHome, variable) => variable('CODEX_HOME') || join(userHome, '.codex'),
  settingsFile: 'hooks.json',
  events: COMMON_EVENTS,
  hookEntry: (line, event) => ({ hooks: [commandHook(line, event)] }),
  switchFiles: ({ home, project }) => [join(project, '.codex', 'config.toml'), join(home, 'config.toml')],
  hasHooksOff({ features }) {
    const isOn = flagOf(objectOf(features).hooks ?? objectOf(features).codex_hooks);
    return isOn === undefined ? undefined : !isOn;
  },
  approval:
    'At its next start Codex asks you to approve each of the five hooks. It skips in silence any that you do not.',
  decode: (input) => decodeCommon(input, COMMON_EVENTS, TOOLS),
  encode: (answer, eventName) => replyLine(commonReply(answer, eventName)),
};
