// Everything outside the process. The engine is handed one of these, and touches nothing else.

import { canonicalPath } from './canonical-path';
import * as disk from './disk';
import * as folderCopies from './folder-copies';
import { git } from './git';
import { stateFolder } from './hook-io';
import { mirrorIn } from './mirror';
import * as processes from './processes';
import { programFolder } from './program-folder';
import * as scratch from './scratch';
import { runShell } from './shell';
import * as streams from './streams';
import { walk } from './walk';
import * as writes from './writes';

export const NODE_HOST = {
  ...disk,
  ...writes,
  ...processes,
  ...folderCopies,
  ...scratch,
  ...streams,
  canonicalPath,
  mirrorIn,
  programFolder,
  walk,
  git,
  runShell,
  stateFolder,
};

export type Host = typeof NODE_HOST;
export type { Ending } from './launcher';
export type { MirroredFile } from './mirror';
export type { ShellResult } from './shell';
