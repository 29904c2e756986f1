// Everything that CI runs.
import { installForTests } from './tools/programs.mjs';
import { installPackages, main, run } from './tools/shell.mjs';

await main(() => {
  installPackages();
  installForTests();
  for (const script of ['build', 'lint', 'types', 'test:engine', 'test:editor']) run('npm', ['run', script]);
});
