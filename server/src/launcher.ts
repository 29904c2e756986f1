// Starts main.js with V8's bytecode from an earlier run, which saves a third of the time to first diagnostics.
// Node 22 has module.enableCompileCache for this, but Node 20 does not.
import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** By then a server has run, and so compiled, what it needs to start. */
const WARM_MS = 2000;
const role = process.argv[2] === 'lsp' ? 'server' : 'command';
const loaded = new Map<string, { exports: unknown }>();

function saved(cache: string): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    // There is none yet, or another user made it.
    return undefined;
  }
}

function save(script: Script, cache: string): void {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only installation only starts more slowly.
  }
}

function load(filename: string): unknown {
  const module = loaded.get(filename) ?? { exports: {} };
  if (loaded.has(filename)) return module.exports;
  loaded.set(filename, module);
  // V8 checks no more of the source than its length.
  const cache = `${filename}.${role}-${process.versions.v8}-${statSync(filename).mtimeMs}.cache`;
  const cachedData = saved(cache);
  const script = new Script(
    `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`,
    { filename, cachedData },
  );
  if (!cachedData || script.cachedDataRejected) {
    if (role === 'server') setTimeout(() => save(script, cache), WARM_MS).unref();
    else process.once('exit', () => save(script, cache));
  }
  const folder = dirname(filename);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- everything else is one of Node's own modules
  const need = (id: string): unknown => (id.startsWith('./') ? load(join(folder, id)) : require(id));
  (script.runInThisContext() as (...scope: unknown[]) => void)(
    module,
    module.exports,
    need,
    filename,
    folder,
  );
  return module.exports;
}

load(join(__dirname, 'main.js'));
