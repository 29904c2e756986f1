// The system's errors, in words.
import { Refusal } from '../../protocol/refusal';
import { messageOf } from '../../protocol/text';

const CAUSES = new Map([
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['ELOOP', 'its links form a loop'],
  ['ENOENT', 'it does not exist'],
  ['ENOTDIR', 'a file stands where a folder should be'],
  ['ENAMETOOLONG', 'its name is too long'],
  ['E2BIG', 'the command is too long'],
]);

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

export function causeOf(error: unknown): string {
  return CAUSES.get(codeOf(error)) ?? messageOf(error);
}

export function isAbsence(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(codeOf(error));
}

/** For a write that nothing rests on. An error that is not the system's is still thrown. */
export function ignoreIoErrors(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!codeOf(error) && !(error instanceof Refusal)) throw error;
  }
}
