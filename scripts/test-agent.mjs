// Runs test/agent. As root on Linux it does so with no network but loopback.
import { claudeCode, codex, copilot, gemini } from './tools/programs.mjs';
import { installPackages, main, run } from './tools/shell.mjs';

await main(() => {
  installPackages();
  for (const install of [claudeCode, codex, copilot, gemini]) install();
  const tests = ['node_modules/.bin/vitest', 'run', '--project', 'agent', ...process.argv.slice(2)];
  if (process.platform !== 'linux' || process.getuid() !== 0) return run(tests[0], tests.slice(1));
  // Python is more often there than `ip`. This sets the flags of the loopback interface to up.
  const loopback = `python3 -c "import fcntl,socket,struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH14x', b'lo', 0x41))"`;
  run('unshare', ['-n', 'sh', '-c', `${loopback} && exec "$@"`, 'sh', ...tests]);
});
