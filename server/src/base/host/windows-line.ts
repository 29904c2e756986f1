// Which command lines Windows can run with no POSIX shell. Such a line means the same to cmd.exe as to bash.
import { delimiter, join } from 'node:path';
import type { Launch } from './launcher';
import { findInFolders } from './programs';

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
