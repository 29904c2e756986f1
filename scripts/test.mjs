// Everything that CI runs.
import { chromium, codeServer, jq, neovim, pytest, recentGit, testRunners } from './tools/programs.mjs';
import { installPackages, main, run } from './tools/shell.mjs';

await main(() => {
  installPackages();
  for (const install of [jq, neovim, pytest, recentGit, testRunners, codeServer, chromium]) install();
  for (const script of ['build', 'lint', 'types', 'test:engine', 'test:editor']) run('npm', ['run', script]);
});
