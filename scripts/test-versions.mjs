// Runs the runners' scenes against the older major versions that people still have.
import { installPackages, main, run } from './tools/shell.mjs';

await main(() => {
  installPackages();
  const tests = ['test/task/runners', 'test/properties/partial-runs'];
  run('node_modules/.bin/vitest', ['run', '--project', 'engine', '--testTimeout', '600000', ...tests], {
    env: { ...process.env, GOALPOST_OLDER_RUNNERS: '1' },
  });
});
