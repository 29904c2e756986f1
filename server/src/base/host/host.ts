// Everything outside the process. The engine is handed one of these, and touches nothing else.

import * as disk from './disk';
import * as folderCopies from './folder-copies';
import * as processes from './processes';
import * as scratch from './scratch';
import * as streams from './streams';
import * as writes from './writes';
import { canonicalPath } from './canonical-path';
import { hashNumbers, scanTree } from './file-trees';
import { git, withoutGitPointers } from './git';
import { cacheFolder, stateFolder } from './hook-io';
import { mirrorIn, removeMirror } from './mirror';
import { killMarked } from './process-tree';
import { programFolder } from './program-folder';
import { runShell } from './shell';
import { walk } from './walk';

export const NODE_HOST = {
  ...disk,
  ...writes,
  ...processes,
  ...folderCopies,
  ...scratch,
  ...streams,
  canonicalPath,
  mirrorIn,
  removeMirror,
  scanTree,
  hashNumbers,
  cacheFolder,
  killMarked,
  programFolder,
  walk,
  git,
  withoutGitPointers,
  runShell,
  stateFolder,
};

export type Host = typeof NODE_HOST;
export type { Ending } from './launcher';
export type { FileTree, Leaf } from './file-trees';
export type { Mirror, Rewriter } from './mirror';
export type { ShellResult } from './shell';
