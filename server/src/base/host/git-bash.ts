// Runs a line in the bash of Git for Windows, which is MSYS's and differs from any other.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import type { Launch } from './launcher';

/** The line goes in a variable, since MSYS would halve an argument's backslashes. */
const RUN_LINE = 'echo $$ >"$GOALPOST_GROUP"; eval "$GOALPOST_LINE"';
/** Each `exec` there breaks the chain of parents that Windows knows, so only MSYS can find its whole group. */
const END_GROUP = [
  'read -r group <"$GOALPOST_GROUP" || exit',
  'kill -KILL -- -$group $group',
  // A Windows program is ended by the MSYS process that stands for it, which must live long enough to do that.
  'while kill -0 $group; do :; done',
].join('; ');
const MOST_WAIT_MS = 3000;

export function inGitBash(
  bash: string,
  line: string,
  scratchFolder: string,
): Pick<Launch, 'program' | 'args' | 'env' | 'endStrays'> {
  const env = { GOALPOST_LINE: line, GOALPOST_GROUP: join(scratchFolder, 'group') };
  const endStrays = (): void => {
    spawnSync(bash, ['-c', END_GROUP], {
      cwd: dirname(bash),
      env: { ...process.env, ...env },
      stdio: 'ignore',
      timeout: MOST_WAIT_MS,
      windowsHide: true,
    });
  };
  return { program: bash, args: ['-c', RUN_LINE], env, endStrays };
}
