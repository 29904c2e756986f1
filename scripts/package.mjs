import { statSync } from 'node:fs';
import { installPackages, main, run } from './tools/shell.mjs';
import { VSIX } from './tools/code-server.mjs';

const MOST_BYTES = 1.75 * 1024 * 1024;

await main(() => {
  installPackages();
  run(process.execPath, ['scripts/build.mjs']);
  run('npx', [
    'vsce',
    'package',
    '--no-dependencies',
    '--allow-missing-repository',
    // VS Code shows neither the README's local images nor its links.
    '--readme-path',
    'media/listing.md',
    '--out',
    'goalpost.vsix',
  ]);
  const { size } = statSync(VSIX);
  if (size > MOST_BYTES) throw new Error(`goalpost.vsix is ${size} bytes, and may be ${MOST_BYTES}.`);
});
