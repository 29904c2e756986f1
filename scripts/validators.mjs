// Compiles the schemas ahead of time, so that starting the server compiles nothing.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import addFormats from 'ajv-formats';

import { transformSync } from 'esbuild';

const { code } = transformSync(readFileSync('server/src/base/json/most-errors.ts', 'utf8'), { loader: 'ts' });
const { stoppingAtManyErrors } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

export const COMPILED_SCHEMAS = 'server/src/base/json/compiled';

const schemas = {
  goal: 'goal',
  task: 'task',
  members: 'members',
  harnessConfig: 'harness-config',
  policy: 'policy',
  mission: 'mission',
  team: 'team',
  settings: 'settings',
  plan: 'plan',
  proposal: 'proposal',
  session: 'session',
  guardedTree: 'guarded-tree',
};

export function generateValidators() {
  // Harnery measures text in UTF-16 units, which is what `unicode: false` does.
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    unicode: false,
    logger: false,
    code: { source: true },
  });
  addFormats(ajv, ['date']);
  for (const [name, file] of Object.entries(schemas)) {
    ajv.addSchema(JSON.parse(readFileSync(`schemas/${file}.schema.json`, 'utf8')), name);
  }
  // Together they are a quarter of the program, and a run needs two or three, so each is a file of its own.
  mkdirSync(COMPILED_SCHEMAS, { recursive: true });
  const getters = Object.keys(schemas).map((name) => {
    const code = stoppingAtManyErrors(standalone(ajv, ajv.getSchema(name)));
    writeFileSync(`${COMPILED_SCHEMAS}/${name}.cjs`, code);
    return `get ${name}() { return require('./compiled/${name}.cjs'); }`;
  });
  writeFileSync(
    'server/src/base/json/validators.js',
    `export const validators = { ${getters.join(', ')} };\n`,
  );
}
