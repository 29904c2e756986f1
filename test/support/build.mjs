import { run } from '../../scripts/tools/shell.mjs';

export default () => run(process.execPath, ['scripts/build.mjs']);
