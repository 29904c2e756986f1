// A temporary folder that goes when we do: at the end of its work, on a signal, or at our exit.
// One that a killed Goalpost left is removed by the next.
import { mkdtempSync, readdirSync, statfsSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../json/canonical';
import { cleanUpAtExit } from './at-exit';
import { realPath } from './disk';
import { ignoreIoErrors } from './errors';
import { isRunning } from './processes';
import { removeTree, removeTreeInBackground } from './writes';

const PREFIX = `goalpost-run-${sha256(hostname()).slice(0, 8)}-`;

function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => each.startsWith(PREFIX))) {
    const pid = Number.parseInt(name.slice(PREFIX.length));
    if (!isRunning({ host: hostname(), pid })) ignoreIoErrors(() => removeTree(join(parent, name)));
  }
}

export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const parent = temporaryFolder();
  removeAbandoned(parent);
  const folder = mkdtempSync(join(parent, `${PREFIX}${process.pid}-`));
  const cancelCleanUp = cleanUpAtExit(() => ignoreIoErrors(() => removeTree(folder)));
  try {
    return await use(folder);
  } finally {
    // A large folder is slow to go, so our work goes on meanwhile. The process does not end before it has gone.
    // If it cannot be removed, a later Goalpost tries again.
    void Promise.allSettled([removeTreeInBackground(folder)]).then(cancelCleanUp);
  }
}

export function temporaryFolder(): string {
  return realPath(tmpdir());
}

export function freeBytesIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
