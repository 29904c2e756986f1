// Runs the cases whose names hold the first argument. It is a plain script, since under Wine only a single node.exe can
// be started from outside.
const { rmSync } = require('node:fs');
const { CannotShow, HOME } = require('./support.cjs');

const CASES = {
  ...require('./shells.cjs'),
  ...require('./paths.cjs'),
  ...require('./tasks.cjs'),
};

const chosen = Object.entries(CASES).filter(([name]) => name.includes(process.argv[2] ?? ''));
for (const [name, check] of chosen) {
  try {
    check();
    console.log(`ok       ${name}`);
  } catch (error) {
    if (error instanceof CannotShow) {
      console.log(`SKIPPED  ${name}: ${error.message}`);
    } else {
      console.log(`FAILED   ${name}\n${error.stack}`);
      process.exitCode = 1;
    }
  }
}
if (chosen.length === 0) throw new Error('No case has such a name.');
rmSync(HOME, { recursive: true, force: true, maxRetries: 5 });
