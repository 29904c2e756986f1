const { join } = require('node:path');
const Mocha = require('mocha');

exports.run = async () => {
  // The prefix tells these lines from the rest of the editor's console.
  Mocha.reporters.Base.consoleLog = (line = '', ...rest) => console.log(`HOST ${line}`, ...rest);
  const mocha = new Mocha({ ui: 'bdd', timeout: 90_000, color: false, failZero: true });
  // The first needs a workspace with none of our files, and then brings them in.
  for (const name of ['start', 'goals', 'plans', 'crash']) mocha.addFile(join(__dirname, `${name}.cjs`));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} extension-host tests failed.`);
};
