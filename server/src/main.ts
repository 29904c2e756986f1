// Turns on Node's compile cache, which Node 22 has, and loads no more of the program than this run needs.
import nodeModule from 'node:module';
import type * as Program from './program';

(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();
const isHook = process.argv[2] === 'hook' && !process.argv.includes('--help');
const load = nodeModule.createRequire(__filename);
if (isHook) load('./hook.js');
else (load('./program.js') as typeof Program).commandLine();
