// Runs test/windows: as it is on Windows, and elsewhere in Windows' own Node under Wine.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { windowsTools } from './tools/programs.mjs';
import { installPackages, main, ROOT, run } from './tools/shell.mjs';

const CASES = join(ROOT, 'test/windows/cases.cjs');

const toWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;
const toUnix = (text) => (/^z:/i.test(text) ? text.slice(2).replaceAll('\\', '/') : text);

async function serveGit() {
  const server = createServer(async (request, response) => {
    const { args, cwd, input } = await json(request);
    const folder = /^z:/i.test(cwd) ? toUnix(cwd) : ROOT;
    const { status, stdout, stderr } = spawnSync('git', args.map(toUnix), { cwd: folder, input });
    response.end(JSON.stringify({ status, stdout: stdout.toString('base64'), stderr: stderr.toString() }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function runUnderWine() {
  const { node, msys, prefix } = windowsTools();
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
    WINEPATH: [node, join(msys, 'cmd')].map(toWindows).join(';'),
    GOALPOST_GIT_SERVER: `http://127.0.0.1:${server.address().port}`,
    GOALPOST_TEST_FOLDER: toWindows(folder),
  };
  try {
    run('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
    // node.exe cannot write to a Unix pipe.
    const log = openSync(join(folder, 'log'), 'a');
    const [code] = await once(
      spawn('wine', [join(node, 'node.exe'), toWindows(CASES)], { env, stdio: ['ignore', log, log] }),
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
  if (process.platform === 'win32') run(process.execPath, [CASES]);
  else await runUnderWine();
});
