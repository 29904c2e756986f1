// Runs test/windows: as it is on Windows, and elsewhere in Windows' own Node under Wine.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { testRunners, windowsTools } from './tools/programs.mjs';
import { installPackages, main, ROOT, run } from './tools/shell.mjs';

const CASES = join(ROOT, 'test/windows/run.cjs');
const only = process.argv.slice(2);

const toWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;
const toUnix = (text) => (/^z:/i.test(text) ? text.slice(2).replaceAll('\\', '/') : text);

async function serveGit() {
  const server = createServer(async (request, response) => {
    const { args, cwd, input, variables } = await json(request);
    const folder = /^z:/i.test(cwd) ? toUnix(cwd) : ROOT;
    const env = {
      ...process.env,
      ...Object.fromEntries(variables.map(([name, value]) => [name, toUnix(value)])),
    };
    const { status, stdout, stderr } = spawnSync('git', args.map(toUnix), { cwd: folder, input, env });
    response.end(JSON.stringify({ status, stdout: stdout.toString('base64'), stderr: stderr.toString() }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function runUnderWine() {
  const { node, python, msys, prefix } = windowsTools();
  // As in Git for Windows, git lies in `cmd`, and bash beside that and off the path.
  mkdirSync(join(msys, 'cmd'), { recursive: true });
  mkdirSync(join(msys, 'tmp'), { recursive: true });
  writeFileSync(
    join(msys, 'cmd/git.cmd'),
    `@node "${toWindows(join(ROOT, 'test/windows/git-shim.cjs'))}" %*\r\n`,
  );

  const folder = mkdtempSync(join(tmpdir(), 'goalpost-wine-'));
  const server = await serveGit();
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEPATH: [node, python, join(python, 'Library/bin'), join(msys, 'cmd')].map(toWindows).join(';'),
    // An installer on Unix puts pure Python packages where Unix has them.
    PYTHONPATH: toWindows(join(python, 'lib/python3.11/site-packages')),
    GOALPOST_GIT_SERVER: `http://127.0.0.1:${server.address().port}`,
    GOALPOST_TEST_FOLDER: toWindows(folder),
    GOALPOST_WINE_VERSION: /\d+/.exec(execFileSync('wine', ['--version'], { encoding: 'utf8' }))[0],
    GOALPOST_TEST_RUNNERS: toWindows(testRunners('win32')),
  };
  try {
    run('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
    // node.exe cannot write to a Unix pipe.
    const log = openSync(join(folder, 'log'), 'a');
    const [code] = await once(
      spawn('wine', [join(node, 'node.exe'), toWindows(CASES), ...only], {
        env,
        stdio: ['ignore', log, log],
      }),
      'exit',
    );
    console.log(readFileSync(join(folder, 'log'), 'utf8'));
    if (code !== 0) throw new Error('The Windows tests failed.');
  } finally {
    server.close();
    spawnSync('wineserver', ['-k'], { env });
    rmSync(folder, { recursive: true, force: true });
  }
}

await main(async () => {
  installPackages();
  run(process.execPath, ['scripts/build.mjs']);
  if (process.platform !== 'win32') return runUnderWine();
  run(process.execPath, [CASES, ...only], { env: { ...process.env, GOALPOST_TEST_RUNNERS: testRunners() } });
});
