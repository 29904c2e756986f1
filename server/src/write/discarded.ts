// Keeps a copy of any text that a change is about to replace.
import { basename, dirname, join } from 'node:path';
import { causeOf } from '../host/errors';
import { sha256 } from '../json/canonical';
import { Refusal } from '../protocol/refusal';
import type { Workspace } from '../store/workspace';

/** Text that a change is about to discard. Its name comes from its content, so keeping it twice is harmless. */
export interface Discarded {
  path: string;
  text: string;
}

export function copyToKeep({ host }: Workspace, file: string, text: string): Discarded {
  const name = `${basename(dirname(file))}-${sha256(text).slice(0, 12)}-${basename(file)}`;
  return { path: join(host.stateFolder(), 'discarded', name), text };
}

export function keepDiscarded({ host }: Workspace, { path, text }: Discarded): void {
  try {
    host.create(path, text);
  } catch (error) {
    throw new Refusal(
      `Nothing was replaced, because no copy can be kept in ${dirname(path)}: ${causeOf(error)}.`,
    );
  }
}
