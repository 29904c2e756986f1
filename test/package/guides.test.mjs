// The guides' shell sessions, typed as they stand. In a guide's output, "…" stands for what is left out.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { Folder } from '../support/folder.mjs';

/** The example's findings have fixed dates, and the guides show how they stood on this day. */
const DAY_OF_THE_GUIDES = '2026-12-29T12:00:00Z';

const env = {
  ...process.env,
  GOALPOST_NOW: DAY_OF_THE_GUIDES,
  PATH: join(ROOT, 'dist/plugin/bin') + delimiter + process.env.PATH,
};

function sessionsIn(page) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  return [...text.matchAll(/^```console\n([^]*?)^```/gm)].map(([, session]) => session);
}

function patternFor(output) {
  const literal = output.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const withGaps = literal.replace(/^…\n/gm, '(?:.*\n)*').replaceAll('…', '.*');
  return new RegExp(`^${withGaps}$`);
}

function follow(folder, session) {
  for (const step of session.split(/^\$ /m).slice(1)) {
    const [command, ...output] = step.split('\n');
    // A guide shows failing commands too.
    const printed = execSync(`{ ${command}; } 2>&1 || true`, { cwd: folder.root, env, encoding: 'utf8' });
    expect(printed, command).toMatch(patternFor(output.join('\n')));
  }
}

test.each(['plans.md', 'proof.md'])('%s goes as it says', (page) => {
  const examples = Folder.copyOf(join(ROOT, 'examples'));
  for (const session of sessionsIn(page)) follow(examples, session);
});

test('goals.md goes as it says', () => {
  const sessions = sessionsIn('goals.md');
  const examples = Folder.copyOf(join(ROOT, 'examples'));
  for (const session of sessions.slice(0, -1)) follow(examples, session);
  follow(new Folder(), sessions.at(-1));
});

test('tasks.md goes as it says', () => {
  const [starting, proving] = sessionsIn('tasks.md');
  const project = Folder.copyOf(join(ROOT, 'examples/task'));
  project.commit();
  follow(project, starting);
  project.edit('price.js', 'floor', 'ceil');
  follow(project, proving);
});

test('steps.md goes as it says', () => {
  const [starting, proving, claiming, reshaping] = sessionsIn('steps.md');
  const project = Folder.copyOf(join(ROOT, 'examples/cart'));
  const answer = (name) =>
    project.edit('cart.js', new RegExp(`// (.*)\\n(export function ${name}.*\\n {2}return ).*;`), '$2$1;');
  project.commit();
  follow(project, starting);
  answer('price');
  follow(project, proving);
  answer('tax');
  follow(project, claiming);
  project.edit('cart.plan.json', 'a fifth', 'a fifth at home');
  follow(project, reshaping);
});

test('a goal whose commands have never run is not said to have nothing due', async () => {
  const examples = Folder.copyOf(join(ROOT, 'examples'));
  examples.commit();
  expect((await examples.goalpost()).out).toMatch(/^software .* unknown +its checks are not all decided$/m);

  await examples.goalpost('prove', 'software', '--run');
  expect((await examples.goalpost()).out).toMatch(/^software .* met +nothing due$/m);
});
