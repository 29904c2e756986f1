import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, vi } from 'vitest';
import { TOOLS } from '../../scripts/tools/programs.mjs';

// The tests act as a person, whoever started them.
for (const name of [
  'CLAUDE_CODE_CHILD_SESSION',
  'CODEX_THREAD_ID',
  'COPILOT_CLI',
  'GEMINI_CLI',
  'AI_AGENT',
  'AMP_CURRENT_THREAD_ID',
  'ANTIGRAVITY_AGENT',
  'AUGMENT_AGENT',
  'COPILOT_AGENT',
  'CURSOR_AGENT',
  'OPENCODE',
])
  delete process.env[name];
// The source has no reporters beside it, and the build has.
vi.mock('../../server/src/base/host/program-folder', () => ({
  programFolder: () => join(import.meta.dirname, '../../dist/plugin/program'),
}));
// Libraries act differently under CI, so the tests are under it on every machine.
process.env.CI = 'true';
delete process.env.NO_COLOR;

process.env.GOALPOST_TOOLS = TOOLS;

// Each test, and each program that it starts, has a state folder and a cache of its own.
beforeEach(({ onTestFinished }) => {
  const state = (process.env.XDG_DATA_HOME = mkdtempSync(join(tmpdir(), 'goalpost-state-')));
  const cache = (process.env.XDG_CACHE_HOME = mkdtempSync(join(tmpdir(), 'goalpost-cache-')));
  // These run last to first, so a server that the test started has stopped writing here by then.
  onTestFinished(() => {
    for (const folder of [state, cache]) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
});

fc.configureGlobal({ seed: Number(process.env.GOALPOST_SEED ?? 20260301) });
