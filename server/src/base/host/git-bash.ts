// Running a command on Windows: finding Git's bash, and writing its command line.
import { spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import type { Launch } from './launcher';
import { findInFolders } from './programs';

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

const WORD = String.raw`(?:[\p{L}\p{N}_@:=+,./-]|"[^"$%!^\x60\\\r\n]*")+`;
const PLAIN_COMMAND = new RegExp(String.raw`^\s*([\w.-]+)(?: +${WORD})*\s*$`, 'u');

/** Programs of Windows' own that have the names of POSIX ones. */
const NAMESAKES = /^(?:bash|find|sort|timeout)$/i;

/** Whether it is only programs on the path with plain arguments, joined by `&&`. */
export function isPlainWindowsLine(line: string, path: string): boolean {
  return line.split('&&').every((command) => {
    const program = PLAIN_COMMAND.exec(command)?.[1];
    return (
      program !== undefined &&
      !NAMESAKES.test(program) &&
      findInFolders(program, path.split(delimiter)) !== undefined
    );
  });
}

export function inWindowsShell(line: string): Pick<Launch, 'program' | 'args' | 'env' | 'isVerbatim'> {
  return {
    program: join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'cmd.exe'),
    args: ['/d', '/s', '/c', `"${line}"`],
    isVerbatim: true,
    // As in bash, a program in the working folder is run only by its path.
    env: { NoDefaultCurrentDirectoryInExePath: '1' },
  };
}
