// The code's fingerprint, for a hook that has not loaded the engine.
import { observeCode } from '../evidence/code-fingerprints';
import { Workspace } from '../store/workspace';

export async function fingerprintOfTree(tree: string): Promise<string | undefined> {
  const { fingerprint } = await observeCode(new Workspace({ cwd: tree }), {
    folder: tree,
    commit: undefined,
  });
  return fingerprint.value;
}
