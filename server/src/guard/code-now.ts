// The code's fingerprint, for a hook that has not loaded the engine.
import { Workspace } from '../base/store/workspace';
import { observeCode } from '../goal/evidence/code-fingerprints';

export async function fingerprintOfTree(tree: string): Promise<string | undefined> {
  const { fingerprint } = await observeCode(new Workspace({ cwd: tree }), {
    folder: tree,
    commit: undefined,
  });
  return fingerprint.value;
}
