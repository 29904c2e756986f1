// A copy of the examples to try things in.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './shell.mjs';

/** It is a repository, since a command's result lasts only where a change to the code can be seen. */
export function copyExamples(folder, part = '.') {
  cpSync(join(ROOT, 'examples', part), folder, { recursive: true });
  const author = ['-c', 'user.name=Goalpost', '-c', 'user.email=', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '--all'], [...author, 'commit', '--message', 'Examples']]) {
    run('git', args, { cwd: folder, stdio: 'ignore' });
  }
}
