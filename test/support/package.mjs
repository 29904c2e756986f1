import { run } from '../../scripts/tools/shell.mjs';

export default () =>
  run(process.execPath, ['scripts/package.mjs'], { stdio: ['ignore', 'ignore', 'inherit'] });
