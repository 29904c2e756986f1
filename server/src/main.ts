// Turns on Node's compile cache, which Node 22 has, and loads no more of the program than this run needs.
import nodeModule from 'node:module';
import type * as Program from './program';
import { faultInNode } from './base/host/node-version';

(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();
const command = process.argv.includes('--help') ? undefined : process.argv[2];
const load = nodeModule.createRequire(__filename);
const tooOld = faultInNode();
// A hook says so in its client's own form, and blocks nothing.
if (command === 'hook') {
  load('./hook.js');
} else if (tooOld) {
  process.stderr.write(`${tooOld}\n`);
  process.exitCode = 1;
} else if (command === 'lsp') {
  load('./lsp.js');
} else {
  (load('./program.js') as typeof Program).commandLine();
}
