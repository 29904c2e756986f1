// Turns on Node's compile cache, which Node 22 has, and loads no more of the program than this run needs.
import nodeModule from 'node:module';
import type * as Program from './program';

(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();
const command = process.argv.includes('--help') ? undefined : process.argv[2];
const load = nodeModule.createRequire(__filename);
if (command === 'hook') load('./hook.js');
else if (command === 'lsp') load('./lsp.js');
else (load('./program.js') as typeof Program).commandLine();
