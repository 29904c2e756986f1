// A copy of the examples to try things in.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './shell.mjs';

/** It is a repository, since a command's result lasts only where a change to the code can be seen. */
export function copyExamples(folder) {
  cpSync(join(ROOT, 'examples'), folder, { recursive: true });
  run('git', ['init', '--quiet'], { cwd: folder });
}
