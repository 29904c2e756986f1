// What a plan adds to a task: runs of the suite, the time of a keystroke, and growth with its steps.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { COUNTED_SUITES } from '../../test/support/counted-suites.mjs';
import { CLI } from '../corpus.mjs';
import { buildCountedProject } from '../counted-project.mjs';
import { OURS, start } from '../servers.mjs';
import { printRatio, printRow } from '../table.mjs';
import { inTurns, timed } from '../timing.mjs';

/** It takes a few milliseconds, so what is timed is Goalpost. Each line of a test file names a file that must be there. */
const runnerFor = (log) => `echo >>${log}
code=0
{
  echo '<testsuite>'
  for file in test/*.txt; do
    while read -r name; do
      result=; [ -s "src/$name" ] || { result='<failure/>'; code=1; }
      echo "<testcase file=\\"$file\\" name=\\"$name\\">$result</testcase>"
    done <"$file"
  done
  echo '</testsuite>'
} >report.xml
exit $code
`;

function planOf(steps) {
  const work = Array.from({ length: steps }, (_, at) => ({
    key: `s${at}`,
    title: `Part ${at} works`,
    objective: `Build part ${at}.`,
    acceptance: [`Part ${at} is there`],
    dependencies: at > 0 ? [`s${at - 1}`] : [],
    template: 'step',
  }));
  return JSON.stringify({ decision: 'apply', rationale: 'It all works', work }, null, 2);
}

/** Every step is built. With `task`, one is started first, and with a plan each step is proved. */
function buildProject(root, steps, task) {
  const log = `${root}.log`;
  for (const folder of ['src', 'test']) mkdirSync(join(root, folder), { recursive: true });
  const addPart = (name) => {
    writeFileSync(join(root, 'src', name), '1');
    appendFileSync(join(root, 'test', `${name}.txt`), `${name}\n`);
  };
  const goalpost = (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
      cwd: root,
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout + stderr);
  };

  addPart('old');
  const files = { 'run.sh': runnerFor(log), '.gitignore': 'report.xml\n', 'work.plan.json': planOf(steps) };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.org'];
  for (const args of ['init -b main', 'add -A', 'commit -m Save', 'checkout -b work']) {
    execFileSync('git', [...identity, ...args.split(' ')], { cwd: root, stdio: 'pipe' });
  }

  const plan = task === 'with a plan' ? ['--plan', 'work.plan.json'] : [];
  if (task) goalpost('start', 'It all works', '--test', 'sh run.sh', '--report', 'report.xml', ...plan);
  for (let at = 0; at < steps; at++) {
    addPart(`s${at}`);
    if (plan.length > 0) goalpost('prove', '--step', `s${at}`);
  }
  const runsToDecide = () => {
    writeFileSync(log, '');
    goalpost('checks');
    return readFileSync(log).length;
  };
  return {
    root,
    goal: join(root, 'work.plan.json'),
    runsToDecide,
    decide: () => timed(() => goalpost('checks')),
  };
}

/** The editor asks for lenses only once typing pauses, so they are timed apart. */
async function typistIn(project, lens) {
  const { goal: plan } = project;
  const client = await start(OURS, project);
  await client.lenses(plan);
  await setTimeout(1000);
  let typed = 'Part 1 works';
  const type = async () => {
    const change = [{ range: client.rangeOf(plan, typed), text: `${typed}s` }];
    typed += 's';
    await client.change(plan, change);
  };
  return {
    stop: () => client.stop(),
    keystroke: () => timed(() => type().then(() => client.ask('diagnostic', plan))),
    lenses: () =>
      timed(async () => {
        await type();
        await client.ask('diagnostic', plan);
        assert.match((await client.lenses(plan)).join(), lens);
      }),
  };
}

/** Each step adds a test to the file that `fileOf` names. */
function countFilesRun(folder, runner, fileOf, hasPlan) {
  const { root, setValues, setTests, filesRunBy } = buildCountedProject(folder, COUNTED_SUITES[runner], 5);
  const keys = Array.from({ length: 20 }, (_, at) => `s${at}`);
  const asValues = (names) => Object.fromEntries(names.map((name) => [name, 1]));
  filesRunBy(root, 'start', 'It all works', ...(hasPlan ? keys.flatMap((key) => ['--step', key]) : []));
  for (const [at, key] of keys.entries()) {
    const built = keys.slice(0, at + 1);
    setValues(asValues(built));
    setTests(fileOf(key), asValues(built.filter((other) => fileOf(other) === fileOf(key))));
    if (hasPlan) filesRunBy(root, 'prove', '--step', key);
  }
  return filesRunBy(root, 'checks');
}

function printRuns(folder) {
  const cases = [
    ['node:test', 'a file each', (key) => key, 20],
    ['node:test', 'all in one file', () => 'all', 1],
    ['pytest', 'a file each', (key) => key, 20],
  ];
  for (const [at, [runner, layout, fileOf, files]] of cases.entries()) {
    const withPlan = countFilesRun(join(folder, `plan-${at}`), runner, fileOf, true);
    const without = countFilesRun(join(folder, `none-${at}`), runner, fileOf, false);
    const most = without + files;
    printRow(`Test files that run to decide 20 steps: ${runner}, ${layout}`, {
      ours: withPlan,
      against: `${without}, the task with no plan`,
      target: most,
      isMet: withPlan <= most,
    });
  }
}

export async function measure(folder) {
  printRuns(folder);

  const build = (name, steps, task) => buildProject(join(folder, name), steps, task);
  const withPlan = build('twenty', 20, 'with a plan').runsToDecide();
  const without = build('none', 20, 'with none').runsToDecide();
  printRow('Runs of the suite to decide them, where it can only run whole', {
    ours: withPlan,
    against: `${without}, the task with no plan`,
    target: without + 1,
    isMet: withPlan <= without + 1,
  });

  const hundred = build('hundred', 100, 'with a plan');
  const ten = build('ten', 10, 'with a plan');
  printRatio('Deciding 100 steps', await inTurns(7, hundred.decide, ten.decide), '10 steps', 12);

  const running = await typistIn(hundred, /99 carry, 1 re-verify/);
  const idle = await typistIn(build('idle', 100), /final outcome: s99/);
  const against = 'that plan with no task';
  printRatio(
    'A keystroke in a running plan of 100 steps',
    await inTurns(201, running.keystroke, idle.keystroke),
    against,
    2,
  );
  printRatio('The same, and then its lenses', await inTurns(201, running.lenses, idle.lenses), against);
  await Promise.all([running.stop(), idle.stop()]);
}
