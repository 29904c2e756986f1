// The stored command goals, back in the repository and beside the user's folder that they were proved with.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentIn } from '../support/agent.mjs';

import { Folder } from '../support/folder.mjs';

const keyOf = (text) => createHash('sha256').update(text).digest('hex').slice(0, 24);

/** The same commit as the receipt names, to the last digit: its own records came after. */
function inRepository(commit) {
  const folder = Folder.copyOf(join(import.meta.dirname, commit));
  folder.commitAtFixedTime('.', ':!reports/t/proofs', ':!reports/t/goals');
  return folder;
}

function restoreUserFolder(commit, folder) {
  const data = new Folder();
  const { userFolder } = JSON.parse(readFileSync(join(import.meta.dirname, `${commit}.json`), 'utf8'));
  const filled = JSON.stringify(userFolder)
    .replaceAll('<root>', folder.root)
    .replaceAll('<data>', data.root)
    .replaceAll('<topic>', keyOf(folder.path('reports/t')))
    .replaceAll('<check>', keyOf(`${folder.path('pkg')}\0sh test.sh exits 0`));
  data.write(JSON.parse(filled));
  return { env: { XDG_DATA_HOME: data.root } };
}

describe.each(['d95932c', '39b085e'])('what %s stored', (commit) => {
  test('has a receipt that is current until the code changes', async () => {
    const folder = inRepository(commit);
    expect((await folder.goalpost('audit', 't', '--strict')).code).toBe(0);
    folder.write({ 'pkg/test.sh': 'exit 1\n' });
    expect((await folder.goalpost('audit', 't', '--format', 'json')).json()).toMatchObject({
      intact: true,
      current: false,
      changed_files: ['pkg/test.sh'],
    });
  });

  test('has consent that a guard goes by', () => {
    const folder = inRepository(commit);
    const agent = agentIn(folder, restoreUserFolder(commit, folder));
    agent.start();
    folder.write({ 'pkg/test.sh': 'exit 1\n' });
    expect(agent.stop().reason).toContain('exit 1, not 0');
  });
});

test('a result, as 39b085e stored it, still counts and has its output', async () => {
  const folder = inRepository('39b085e');
  const { env } = restoreUserFolder('39b085e', folder);
  await folder.goalpost('allow', 't', '--revoke', { env });
  const { checks } = (await folder.goalpost('checks', 't', '--format', 'json', { env })).json();
  expect(checks).toMatchObject([{ status: 'met', current: true, output: 'all passed\n' }]);
});
