// Finds and ends every process that a child has started. A process group is not enough: `timeout` and
// `setsid` leave it, and a daemon leaves its parent too. So each tree is also marked in its environment.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { millisecondsSinceStart } from './clock';
import { ignoreIoErrors } from './errors';

export interface ProcessTree {
  /** The child. Where it was started detached, this is its group and its session too. */
  pid: number;
  /** Once the child has ended, its pid may be another program's. */
  isRootRunning: boolean;
  /** The name of a variable that only this tree has. */
  treeVariable: string;
}

interface ProcessRow {
  pid: number;
  parent: number;
  /** It carries the tree's variable, or is in its session or its group. */
  belongs: boolean;
}

/** A process may start another while it is being ended, so the list is read again. */
const MOST_PASSES = 10;
const LONGEST_EXEC_MS = 1000;

/** Empty for a process that has gone, or that is another user's. */
function readProcFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

/** The fields after the program's name, which is in brackets and may hold anything. */
function statFieldsOf(pid: string): string[] {
  const stat = readProcFile(pid, 'stat');
  return stat === '' ? [] : stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** It has memory, and no code in it yet. */
function isInExec(pid: string): boolean {
  const { 20: memorySize = '0', 23: codeStart } = statFieldsOf(pid);
  return memorySize !== '0' && codeStart === '0';
}

/** A process shows no environment while it is replacing its program, so that is waited out. */
function environmentOf(pid: string): string {
  const environment = readProcFile(pid, 'environ');
  if (environment !== '') return environment;

  const deadline = millisecondsSinceStart() + LONGEST_EXEC_MS;
  while (isInExec(pid) && millisecondsSinceStart() < deadline) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  }
  return readProcFile(pid, 'environ');
}

function listFromProc({ pid: root, treeVariable }: ProcessTree): ProcessRow[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    const [state, parent, , session] = statFieldsOf(pid);
    if (state === undefined || state === 'Z') return [];

    const belongs = Number(session) === root || environmentOf(pid).includes(`${treeVariable}=`);
    return [{ pid: Number(pid), parent: Number(parent), belongs }];
  });
}

function listFromPs({ pid: root, treeVariable }: ProcessTree): ProcessRow[] {
  const { stdout } = spawnSync('/bin/ps', ['-axEww', '-o', 'pid=,ppid=,pgid=,command='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return [...String(stdout).matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm)].map(
    ([, pid, parent, group, line = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      belongs: Number(group) === root || line.includes(`${treeVariable}=`),
    }),
  );
}

function membersOf(tree: ProcessTree): Set<number> {
  const rows = process.platform === 'linux' ? listFromProc(tree) : listFromPs(tree);
  const isRoot = (pid: number): boolean => tree.isRootRunning && pid === tree.pid;
  const members = new Set(rows.filter(({ pid, belongs }) => belongs || isRoot(pid)).map(({ pid }) => pid));
  for (const member of members) {
    for (const { pid, parent } of rows) if (parent === member) members.add(pid);
  }
  return members;
}

/** Windows knows a tree only by its parents, so nothing is found once the root has ended. */
function killWindowsTree({ pid, isRootRunning }: ProcessTree): void {
  if (!isRootRunning) return;

  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
}

/** It is synchronous, so that it can run while this process exits. */
export function killTree(tree: ProcessTree): void {
  if (process.platform === 'win32') return killWindowsTree(tree);

  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const members = membersOf(tree);
    if (members.size === 0) return;
    for (const pid of members) ignoreIoErrors(() => process.kill(pid, 'SIGKILL'));
  }
}

/** Ends every process that has this variable, whoever started it. Windows cannot tell which those are. */
export function killMarked(treeVariable: string): void {
  killTree({ pid: Number.NaN, isRootRunning: false, treeVariable });
}
