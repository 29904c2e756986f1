// Everything outside the process. The engine is handed one of these, and touches nothing else.

import * as disk from './disk';
import { git } from './git';
import { stateFolder } from './hook-io';
import * as processes from './processes';
import { runShell } from './shell';
import { walk } from './walk';
import * as writes from './writes';

export const NODE_HOST = {
  ...disk,
  ...writes,
  ...processes,
  walk,
  git,
  runShell,
  stateFolder,
};

export type Host = typeof NODE_HOST;
export type { Ending } from './launcher';
export type { ShellResult } from './shell';
