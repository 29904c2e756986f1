// What deciding and guarding a task costs, beside the time of its tests.
import { join } from 'node:path';
import { fingerprintTimer } from '../code.mjs';
import { guardTimers } from '../guard.mjs';
import { bareNode } from '../operations.mjs';
import { printLimit, printRatio } from '../table.mjs';
import { TaskProject } from '../tasks.mjs';
import { inTurns, median } from '../timing.mjs';

const decision = (project, newTest) => () => project.decide({ newTest }).time;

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

async function timeTheCopy(project) {
  project.decide({ newTest: true });
  const [inPlace, kept, synced] = await inTurns(5, decision(project, false), decision(project, true), () =>
    project.timeStatusAndSync(),
  );
  printLimit("A decision's own time at 10,000 files, with no copy", median(inPlace), 'ms', 1000);
  const allowed = synced.map((time) => 1.5 * time + 1000);
  printRatio(
    'The same with three runs in the kept copy',
    [kept, allowed],
    '1.5× `git status` and `rsync`, and 1 s',
    1,
  );

  const firstCopy = () => project.decideFirst().time - median(kept);
  printRatio(
    'The first copy, beyond that',
    await inTurns(5, firstCopy, () => project.timePlainCopy()),
    '`cp -a`',
    1.5,
  );
}

async function timeManyFiles(many, few) {
  const firstMemory = many.decideFirst().memory;
  few.decide({ newTest: true });
  printRatio(
    'A decision with the kept copy, at 100,000 files',
    await inTurns(3, decision(many, true), decision(few, true)),
    'at 10,000',
    12,
  );
  printLimit('Memory there', Math.max(firstMemory, many.decide({ newTest: true }).memory), 'MiB', 300);
}

async function timeManyTests(many, few) {
  const decisions = await inTurns(3, decision(many, true), decision(few, true));
  printRatio('A decision at 60,000 tests', decisions, 'at 6,000', 12);

  const memory = Math.max(many.started.memory, many.decide({ newTest: true }).memory);
  printLimit('Memory at 60,000 tests', memory, 'MiB', 300);

  const [pages] = await inTurns(5, () => many.show());
  printLimit("What a task's page shows, at 60,000 tests", median(pages), 'ms', 1000);
  printLimit('Stored in the project at 60,000 tests', many.storedKB(), 'KB', 50);
}

export async function measure(folder) {
  const project = (files, tests) => new TaskProject(join(folder, `task-${files}-${tests}`), { files, tests });
  const manyFiles = project(10_000, 100);

  await timeTheGuard(manyFiles);
  await timeTheCopy(manyFiles);
  await timeManyFiles(project(100_000, 100), manyFiles);
  await timeManyTests(project(100, 60_000), project(100, 6000));
}
