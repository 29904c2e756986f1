// How much of a suite runs, for each runner, where a fix comes with a new test in one of 40 files.
import { join } from 'node:path';
import { COUNTED_SUITES } from '../../test/support/counted-suites.mjs';
import { buildCountedProject } from '../counted-project.mjs';
import { printRow } from '../table.mjs';

const FILES = 40;
const MOST_RUNS = [1, 1.25, 2.25];

function countRuns(folder, suite) {
  const { root, git, commit, setValues, setTests, filesRunBy } = buildCountedProject(folder, suite, FILES);
  const toStart = filesRunBy(root, 'start', 'It is new');
  setValues({ added: 1 });
  setTests('f0', { added: 1 });
  const toDecide = filesRunBy(root, 'prove');
  commit();
  git('clone', '.', '../clone');
  const atGate = filesRunBy(join(folder, 'clone'), 'review', '--since', 'origin/main', '--strict', '--run');
  return [toStart, toDecide, atGate].map((files) => files / FILES);
}

export function measure(folder) {
  for (const [at, [name, suite]] of Object.entries(COUNTED_SUITES).entries()) {
    const runs = countRuns(join(folder, `runs-${at}`), suite);
    printRow(`Runs of a suite in ${name}: to start; to decide; at the gate`, {
      ours: runs.join('; '),
      target: MOST_RUNS.join('; '),
      isMet: runs.every((count, step) => count <= MOST_RUNS[step]),
    });
  }
}
