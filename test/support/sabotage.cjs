// Makes the nth write to the disk fail. Preloaded into the command, it obeys SABOTAGE="n:how".
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const COUNTED = ['mkdirSync', 'writeFileSync', 'writeSync', 'linkSync', 'renameSync', 'rmSync'];
const ALSO_STOPPED_BY_DEATH = ['chmodSync', 'utimesSync'];

let plan;
let isInsideCall = false;

function canFail(name, how) {
  if (how === 'kill') return true;
  if (how === 'EPERM') return name === 'renameSync';
  // On a full disk, files can still be renamed and removed.
  return name !== 'renameSync' && name !== 'rmSync';
}

function interfere(name, target) {
  if (plan.isDead) throw new Error('The process is dead.');

  const isProjects = target !== 1 && target !== 2 && !String(target).startsWith(process.env.XDG_DATA_HOME);
  if (!isProjects || !COUNTED.includes(name) || !canFail(name, plan.how)) return;

  plan.steps++;
  // EPERM passes, and the others stay.
  if (plan.how === 'EPERM' ? plan.steps !== plan.step : plan.steps < plan.step) return;
  if (plan.how === 'kill') plan.die();
  throw Object.assign(new Error(plan.how), { code: plan.how, path: target });
}

for (const name of [...COUNTED, ...ALSO_STOPPED_BY_DEATH]) {
  const original = fs[name];
  fs[name] = function (target, ...rest) {
    if (!plan || isInsideCall) return original.call(this, target, ...rest);

    interfere(name, target);
    isInsideCall = true;
    try {
      return original.call(this, target, ...rest);
    } finally {
      isInsideCall = false;
    }
  };
}
syncBuiltinESMExports();

if (process.env.SABOTAGE) {
  const [step, how] = process.env.SABOTAGE.split(':');
  plan = { step: Number(step), how, steps: 0, die: () => process.kill(process.pid, 'SIGKILL') };
}

/** Above any system's highest pid. */
const NO_SUCH_PID = 2 ** 30;

/** The same within this process, under a pid that is nobody's afterwards. After a "kill" nothing more reaches the disk. */
exports.sabotaged = async (step, how, run) => {
  const { pid } = process;
  const own = { step, how, steps: 0, isDead: false, die: () => (own.isDead = true) };
  plan = own;
  Object.defineProperty(process, 'pid', { value: NO_SUCH_PID });
  try {
    const result = await run();
    return own.isDead ? { ...result, code: null, signal: 'SIGKILL' } : result;
  } finally {
    plan = undefined;
    Object.defineProperty(process, 'pid', { value: pid });
  }
};
