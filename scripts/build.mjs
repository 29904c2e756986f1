import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { withEagerModules } from './eager-modules.mjs';
import { noticesFor } from './notices.mjs';
import { PROGRAM, writePlugin } from './plugin.mjs';
import { COMPILED_SCHEMAS, generateValidators } from './validators.mjs';

// Each of these is a file of its own, so that a run that does not need one never parses it.
const LAZY = {
  'vscode-json-languageservice': 'json-service',
  'vscode-languageserver/node': 'protocol',
  '@viz-js/viz': 'graphviz',
  tinyglobby: 'glob',
  'string-width': 'width',
  'ajv/dist/2020': 'ajv',
  picomatch: 'patterns',
  sax: 'xml',
  'markdown-it/dist/index.cjs.js': 'markdown',
  'smol-toml': 'toml',
};

// These two share most of their code, so they are one file.
const MCP = ['@modelcontextprotocol/server', '@modelcontextprotocol/server/stdio'];

function lazyLibraries(folder) {
  const setup = (bundler) =>
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path }) =>
      Object.hasOwn(LAZY, path) || MCP.includes(path)
        ? { path: `${folder}/${LAZY[path] ?? 'mcp'}.js`, external: true }
        : undefined,
    );
  const setUpSchemas = (bundler) =>
    bundler.onResolve({ filter: /^\.\/compiled\// }, ({ path }) => ({
      path: `${folder}/schemas/${basename(path, '.cjs')}.js`,
      external: true,
    }));
  return [
    { name: 'lazy-libraries', setup },
    { name: 'lazy-schemas', setup: setUpSchemas },
  ];
}

const REPORTERS = 'server/src/change/runners/reporters';

const forNode = {
  bundle: true,
  minify: !process.argv.includes('--debug'),
  sourcemap: process.argv.includes('--debug'),
  platform: 'node',
  target: 'node20',
  supported: { 'dynamic-import': false },
  // jsonc-parser's UMD build requires its parts in a way that a bundler cannot follow.
  mainFields: ['module', 'main'],
  define: { 'import.meta.url': '__moduleUrl' },
  inject: ['scripts/module-url.mjs'],
  metafile: true,
  logLevel: 'warning',
};

async function writeManual() {
  const outfile = '.cache/manual.cjs';
  const contents = ['engine/manual', 'engine/rules/all', 'engine/reference']
    .map((name) => `export * from './server/src/${name}';`)
    .join('');
  await build({ ...forNode, stdin: { contents, resolveDir: '.' }, outfile });
  const { commandReference, DESCRIPTIONS, entryFor, manual, pageFor } = createRequire(import.meta.url)(
    `../${outfile}`,
  );
  mkdirSync(`${PROGRAM}/rules`);
  for (const description of DESCRIPTIONS)
    writeFileSync(`${PROGRAM}/rules/${pageFor(description.code)}`, entryFor(description));
  if (!process.argv.includes('--docs')) return;
  writeFileSync('docs/rules.md', manual());
  writeFileSync('docs/commands.md', commandReference());
}

rmSync('dist', { recursive: true, force: true });
generateValidators();
const results = await Promise.all([
  build({
    ...forNode,
    entryPoints: { cli: 'server/src/main.ts', hook: 'server/src/adapters/cli/hook.ts' },
    outdir: PROGRAM,
    // An old Node must get as far as saying that it is too old.
    target: 'node14',
    inject: [],
    external: ['./program.js', './code-now.js'],
  }),
  build({
    ...forNode,
    entryPoints: {
      program: 'server/src/program.ts',
      lsp: 'server/src/adapters/cli/lsp.ts',
      'code-now': 'server/src/guard/code-now.ts',
    },
    outdir: PROGRAM,
    plugins: lazyLibraries('./lib'),
  }),
  build({
    ...forNode,
    entryPoints: { layout: 'client/src/graph/worker.ts' },
    outdir: 'dist',
    plugins: lazyLibraries('./plugin/program/lib'),
  }),
  build({
    ...forNode,
    entryPoints: Object.entries(LAZY).map(([library, out]) => ({ in: library, out })),
    outdir: `${PROGRAM}/lib`,
  }),
  build({ ...forNode, entryPoints: [`${COMPILED_SCHEMAS}/*.cjs`], outdir: `${PROGRAM}/lib/schemas` }),
  build({
    ...forNode,
    stdin: {
      contents: `export { fromJsonSchema, McpServer } from '${MCP[0]}'; export { serveStdio } from '${MCP[1]}';`,
      resolveDir: '.',
    },
    outfile: `${PROGRAM}/lib/mcp.js`,
  }),
  build({
    ...forNode,
    // A project may be pinned to an old Node.
    target: 'node14',
    entryPoints: ['preload', 'go', 'cargo'].map((name) => `${REPORTERS}/${name}.ts`),
    outExtension: { '.js': '.cjs' },
    outdir: `${PROGRAM}/runners`,
  }),
  build({
    ...forNode,
    inject: [],
    define: {},
    target: 'node14',
    format: 'esm',
    entryPoints: ['node-test', 'jest', 'vitest'].map((name) => `${REPORTERS}/${name}.ts`),
    outdir: `${PROGRAM}/runners`,
    outExtension: { '.js': '.mjs' },
  }),
  build({ ...forNode, entryPoints: ['client/src/extension.ts'], outdir: 'dist', external: ['vscode'] }),
  build({
    ...forNode,
    platform: 'browser',
    target: 'es2022',
    inject: [],
    entryPoints: {
      graph: 'client/src/graph/page/main.ts',
      topic: 'client/src/topic/page/main.ts',
      proof: 'client/src/proof/page/main.ts',
    },
    outdir: 'dist',
  }),
]);
// An editor, a command or a hook waits for these to load. A source map would no longer fit them.
for (const name of forNode.sourcemap ? [] : ['lsp', 'program', 'code-now', 'lib/protocol', 'lib/ajv']) {
  const path = `${PROGRAM}/${name}.js`;
  writeFileSync(path, withEagerModules(readFileSync(path, 'utf8')));
}
for (const name of readdirSync(REPORTERS).filter((each) => each.endsWith('.py')))
  copyFileSync(`${REPORTERS}/${name}`, `${PROGRAM}/runners/${name}`);
writePlugin();
const bundled = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/plugin/THIRD-PARTY-NOTICES.txt', noticesFor(bundled));
await writeManual();
