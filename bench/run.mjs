// Prints the table in docs/performance.md. A wrong answer stops the run. A flag such as `--tasks` picks one part.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { TOOLS } from '../scripts/tools/programs.mjs';
import { installPackages, run } from '../scripts/tools/shell.mjs';
import { printHeading } from './table.mjs';

const PARTS = ['runs', 'steps', 'tasks', 'peer', 'findings', 'repository', 'growth', 'layout'];
const { values } = parseArgs({
  options: Object.fromEntries(PARTS.map((part) => [part, { type: 'boolean' }])),
});
const picked = Object.keys(values);

installPackages();
run(process.execPath, ['scripts/build.mjs']);

const folder = mkdtempSync(join(tmpdir(), 'goalpost-bench-'));
process.env.XDG_DATA_HOME = join(folder, 'state');
process.env.GOALPOST_TOOLS = TOOLS;
process.env.XDG_CACHE_HOME = join(folder, 'cache');
process.on('exit', () => rmSync(folder, { recursive: true }));
process.on('SIGINT', () => process.exit(1));

printHeading();
for (const part of picked.length > 0 ? picked : PARTS) {
  // The parts import packages, so they are loaded once those are installed.
  const { measure } = await import(`./parts/${part}.mjs`);
  await measure(mkdtempSync(join(folder, 'part-')));
}
