// The workflow that the manual gives to copy.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { actionlint } from '../../scripts/tools/programs.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { CLI, Folder } from '../support/folder.mjs';
import { onBranch } from '../support/team.mjs';

const [, WORKFLOW] = /```yaml\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/review.md'), 'utf8'));

test('passes actionlint', () => {
  const { status, stdout } = spawnSync(actionlint(), ['-'], { input: WORKFLOW, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test.each([
  ['', 1, 'NEEDS YOU'],
  ['--approve', 0, 'Accepted'],
])('its last step, with APPROVE=%j and a changed test, exits %i', (approve, code, words) => {
  const { team, mine } = onBranch();
  mine.change('a', 2);
  mine.save();
  const job = new Folder();
  const line = /run: npx goalpost (review .*)/.exec(WORKFLOW)[1];
  const env = {
    ...process.env,
    APPROVE: approve,
    GITHUB_BASE_REF: 'main',
    GITHUB_STEP_SUMMARY: job.path('summary'),
  };

  const { status } = spawnSync('bash', ['-ec', `"$0" "$1" ${line}`, process.execPath, CLI], {
    cwd: team.checkOut(mine).root,
    env,
  });
  expect(status).toBe(code);
  expect(job.read('summary')).toContain(words);
});
