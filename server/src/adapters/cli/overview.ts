// Bare `goalpost`: where this project stands, and what to do next.
import type { Workspace } from '../../base/store/workspace';
import { run } from '../../engine/run';
import { loadActiveTaskIn } from '../../goal/nearby';
import { timeOf } from '../../protocol/dates';
import { workspaceFor } from './options';

const NOTHING_YET = [
  'There is no goal here yet. To prove a change to software:',
  '',
  '  goalpost start "What should be true"   run the tests, and pin them',
  '  goalpost prove                         once the work is done',
  '  goalpost review --since main           one screen for the reviewer',
  '',
  '`goalpost init` starts a research goal.',
];
const MORE = '`goalpost --help` lists every command.';

async function linesFor(workspace: Workspace): Promise<string[]> {
  const topic = await loadActiveTaskIn(workspace, workspace.cwd);
  if (topic !== undefined) {
    const { report, result } = await run(workspace, 'status', { topic });
    const isDone = result.verdict === 'met' && result.disputes.length === 0;
    return [
      ...report,
      ...(isDone ? ['', 'Next: `goalpost prove` keeps a receipt. Then commit, and `goalpost finish`.'] : []),
    ];
  }

  const { report, result } = await run(workspace, 'topics', {});
  if (result.topics.length === 0) return NOTHING_YET;
  return [
    ...report,
    '',
    'No task is active: `goalpost start "What should be true"` begins one. `goalpost status NAME` says more of a goal.',
  ];
}

export async function showOverview(): Promise<void> {
  const workspace = workspaceFor({ format: 'text', now: timeOf(process.env.GOALPOST_NOW ?? '') });
  const lines = [...(await linesFor(workspace)), MORE];
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}
