// The little that a hook needs to learn that nothing has changed. It runs after every tool call, so it loads nothing else.
import envPaths from 'env-paths';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { jsonLines } from '../json/values';
import { codeOf, ignoreIoErrors } from './errors';

/** The user's own folder for kept copies and consent, shared by every adapter. */
export function stateFolder(): string {
  return envPaths('goalpost', { suffix: '' }).data;
}

export function cacheFolder(): string {
  return envPaths('goalpost', { suffix: '' }).cache;
}

/** Where this system's programs keep their settings, each in a folder of its own. */
export function configsFolder(): string {
  const { config, data } = envPaths('goalpost', { suffix: '' });
  if (process.platform === 'darwin') return dirname(data);
  return process.platform === 'win32' ? dirname(dirname(config)) : dirname(config);
}

/** As a shell reads a `~` at the start of a word. */
export function withHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

export function standardInput(): string {
  return new TextDecoder().decode(readFileSync(0));
}

export function textIfAny(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

export function existingFile(path: string): string | undefined {
  return existsSync(path) ? realpathSync(path) : undefined;
}

export function fileRevisionText(path: string): string {
  try {
    const { ctimeMs, size } = statSync(path);
    return `${ctimeMs} ${size}`;
  } catch {
    return 'none';
  }
}

/** In the temporary folder, since an unwritable home may be the very thing that has to be said. */
export function isFirstTime(key: string): boolean {
  try {
    writeFileSync(join(tmpdir(), `goalpost-said-${key}`), '', { flag: 'wx' });
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EEXIST';
  }
}

/** Its time says when that agent last called the guard. */
export function lastSeenPathOf(agent: string): string {
  return join(stateFolder(), 'agents', agent);
}

/** For a note that only helps. If the user's folder cannot be written, the guard says so when it next needs it. */
export function tryToWrite(path: string, text: string, flag: 'a' | 'w'): void {
  ignoreIoErrors(() => {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, text, { flag });
  });
}

/** The top of the work tree around a path. */
export function treeAround(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : treeAround(dirname(path));
}

/** The repository's other work trees, from git's own files. */
export function workTreesBeside(top: string): string[] {
  const marker = join(top, '.git');
  const isLinked = statSync(marker).isFile();
  const own = isLinked ? resolve(top, readFileSync(marker, 'utf8').replace('gitdir:', '').trim()) : marker;
  const common = resolve(own, textIfAny(join(own, 'commondir'))?.trim() ?? '.');
  const linked = join(common, 'worktrees');
  if (!existsSync(linked)) return [];

  const markers = readdirSync(linked).map((name) =>
    resolve(linked, name, textIfAny(join(linked, name, 'gitdir'))?.trim() ?? ''),
  );
  return [common, ...markers].filter((each) => basename(each) === '.git' && each !== marker).map(dirname);
}

/** The file holds a process id, but for an instant after it is made and before it is renamed. */
function isAbandoned(claim: string): boolean {
  const pid = Number(textIfAny(claim));
  const age = Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  try {
    return pid > 0 ? !process.kill(pid, 0) : age > TWIN_MS;
  } catch {
    return true;
  }
}

/** Two hooks that are installed for one event start together, or one just after the other. */
const TWIN_MS = 5000;

/**
 * Makes this process the one that answers an event. Returns the function to call once it has, or undefined if
 * a twin is answering or has just answered. `source` tells one installed hook from another.
 */
export function claimEvent(path: string, source: string): (() => void) | undefined {
  const running = `${path}.running`;
  const skipped = `${path}.skipped`;
  const claimedAt = Date.now();
  const release = (): void =>
    ignoreIoErrors(() => {
      writeFileSync(running, JSON.stringify({ source, at: claimedAt }));
      renameSync(running, path);
    });
  const skip = (): undefined =>
    void tryToWrite(skipped, `${JSON.stringify({ source, at: Date.now() })}\n`, 'a');

  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(running, String(process.pid), { flag: 'wx' });
  } catch (error) {
    // Where the folder cannot be written, or the last holder died, this one answers.
    const hasTwin = codeOf(error) === 'EEXIST' && !isAbandoned(running);
    return hasTwin ? skip() : release;
  }

  // A hook that has had its call for the last answer is called now for a new event.
  const answered = callsIn(path);
  const [answer] = answered;
  const hasHadCall = [...answered, ...callsIn(skipped)].some(
    (call) => call.source === source && call.at >= (answer?.at ?? 0),
  );
  const sinceAnswer = performance.timeOrigin - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const isTwin = sinceAnswer < 0 || (sinceAnswer < TWIN_MS && !hasHadCall);
  if (!isTwin) return release;
  rmSync(running);
  return skip();
}

function callsIn(path: string): { source: unknown; at: number }[] {
  return jsonLines(textIfAny(path) ?? '').map(({ value }) => ({
    source: value?.source,
    at: Number(value?.at),
  }));
}
