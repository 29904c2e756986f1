// What deciding and guarding a task costs, beside the time of its tests.
import { join } from 'node:path';
import { fingerprintTimer } from '../code.mjs';
import { guardTimers } from '../guard.mjs';
import { bareNode } from '../operations.mjs';
import { printLimit, printRatio, printRow } from '../table.mjs';
import { TaskProject } from '../tasks.mjs';
import { inTurns, median } from '../timing.mjs';

const decision = (project, newTest) => () => project.decide({ newTest }).time;

function countRuns(project) {
  const steps = [project.started, project.decide({ newTest: false }), project.decide({ newTest: true })];
  const runs = steps.map((step) => step.runs);
  const mostRuns = [1, 1, 3];
  printRow("Runs of a task's suite: to start; to decide; with a changed test file", {
    ours: runs.join('; '),
    target: mostRuns.join('; '),
    isMet: runs.every((count, at) => count <= mostRuns[at]),
  });
}

async function timeTheGuard(project) {
  const { before, after, stop } = guardTimers(project);
  const fingerprint = await fingerprintTimer(project.root);
  const times = await inTurns(21, before, after, stop, bareNode, fingerprint);
  const [befores, afters, stops, bare, fingerprints] = times;
  printRatio('A hook before a tool, at 10,000 files', [befores, bare], 'bare Node', 2);
  printRatio('A hook after a tool, at 10,000 files', [afters, bare], 'bare Node', 2);

  const allowed = bare.map((time, at) => 2 * time + fingerprints[at]);
  printRatio('The stop of a turn that changed nothing', [stops, allowed], 'twice Node and a fingerprint', 1);
}

async function timeManyFiles(many, few) {
  const times = await inTurns(5, decision(many, false), decision(many, true), decision(few, true));
  const [inPlace, withCopy, atATenth] = times;
  printLimit("A decision's own time at 10,000 files", median(inPlace), 'ms', 1000);
  printLimit('The same with a changed test file, and so a copy', median(withCopy), 'ms', 1000);
  printRatio('That, at ten times the files', [withCopy, atATenth], 'at 1,000', 12);
}

async function timeManyTests(many, few) {
  const decisions = await inTurns(3, decision(many, true), decision(few, true));
  printRatio('That, at 60,000 tests', decisions, 'at 6,000', 12);

  const memory = Math.max(many.started.memory, many.decide({ newTest: true }).memory);
  printLimit('Memory at 60,000 tests', memory, 'MiB', 300);

  const [pages] = await inTurns(5, () => many.show());
  printLimit("What a task's page shows, at 60,000 tests", median(pages), 'ms', 1000);
  printLimit('Stored in the project at 60,000 tests', many.storedKB(), 'KB', 50);
}

export async function measure(folder) {
  const project = (files, tests) => new TaskProject(join(folder, `task-${files}-${tests}`), { files, tests });
  const manyFiles = project(10_000, 100);
  const fewFiles = project(1000, 100);

  countRuns(fewFiles);
  await timeTheGuard(manyFiles);
  await timeManyFiles(manyFiles, fewFiles);
  await timeManyTests(project(100, 60_000), project(100, 6000));
}
