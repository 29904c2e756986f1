import { holds, printedNumber, progressInWords, type Expectation } from '../checks/expectation';
import { methodOf } from '../checks/verify';
import { checksOf, type Goal } from '../goal/goal';
import type { ShellResult } from '../host/host';
import { sha256 } from '../json/canonical';
import type { RunControls } from '../protocol/operations';
import type { CommandResults } from '../protocol/proof';
import { isMember } from '../protocol/results';
import { escapeForTerminal, listed } from '../protocol/text';
import { selectionOfText } from '../research/membership';
import type { Topic } from '../research/topic';
import { loadTopic } from '../research/topics';
import { allowedCommands, commandFolder } from './consent';

export const DEFAULT_SECONDS = 600;

type Result = NonNullable<ReturnType<CommandResults['get']>>;

function resultOf(
  expectation: Expectation,
  { ending, code, missing, printed, output }: ShellResult,
  seconds: number,
): Result {
  const unknown = (note: string): Result => ({ status: 'unknown', observed: null, note, output });
  if (ending !== 'exited')
    return unknown(
      {
        killed: 'ended by a signal',
        'timed out': `timed out after ${seconds} s`,
        cancelled: 'cancelled',
        'no shell': 'bash could not be started',
      }[ending],
    );
  if (missing && !(expectation.of === 'exits' && expectation.value === 127))
    return unknown('a program that it needs is missing');
  const observed = expectation.of === 'exits' ? (code ?? undefined) : printedNumber(printed);
  if (observed === undefined) return unknown('its last line is not a number');
  return {
    status: holds(expectation, observed) ? 'met' : 'unmet',
    observed,
    note: progressInWords(expectation, observed),
    output,
  };
}

/** Differs once the goal, or any member of it, has been written. */
export function footing(topic: Topic, goal: Goal): string {
  const { corpus, workspace, paths } = topic;
  const selection = selectionOfText(topic, goal);
  const members = corpus?.findings.filter((finding) => isMember(corpus.statusOf(finding, selection))) ?? [];
  return sha256(
    [
      topic.savedText?.source,
      workspace.host.fileRevisionOf(paths.goal),
      ...members.map(({ name, fileRevision }) => `${name} ${fileRevision}`),
    ].join('\n'),
  );
}

/** Runs the commands that have consent, one at a time and with the topic unlocked. Returns the topic as it is afterwards. */
export async function runCommands(
  start: Topic,
  goal: Goal,
  {
    run: all,
    timeout = DEFAULT_SECONDS,
    consent = [],
    only,
  }: { run?: boolean; timeout?: number; consent?: string[]; only?: string[] },
  { signal, onProgress, dryRun }: RunControls,
): Promise<{ topic: Topic; results: CommandResults; warnings: string[] }> {
  const { workspace, folder } = start;
  // A check that runs Goalpost on its own topic would never end.
  const mayRun = workspace.trusted && !dryRun && workspace.host.checkedTopic() !== folder;
  const allowed = new Set([...allowedCommands(start), ...consent]);
  const checks = checksOf(goal).filter(({ id }) => only?.includes(id) ?? true);
  const [results, withheld] = [new Map<string, Result>(), new Array<string>()];
  let topic = start;
  for (const [done, { id, verify }] of checks.entries()) {
    const method = methodOf(verify);
    if (method.kind !== 'command' || results.has(verify) || signal?.aborted) continue;
    if (!mayRun || !(all || allowed.has(method.command))) {
      withheld.push(id);
      continue;
    }
    onProgress?.(`Running ${escapeForTerminal(id)}`, done, checks.length);
    const before = footing(topic, goal);
    const ran = await workspace.host.runShell(method.command, {
      cwd: commandFolder(topic),
      env: { GOALPOST_TOPIC: folder },
      timeoutMs: timeout * 1000,
      signal,
    });
    workspace.changed(folder);
    topic = await loadTopic(workspace, folder);
    const spoilt: Result = {
      status: 'unknown',
      observed: null,
      note: 'the topic changed while it ran',
      output: ran.output,
    };
    results.set(
      verify,
      footing(topic, goal) === before ? resultOf(method.expectation, ran, timeout) : spoilt,
    );
  }
  if (results.size > 0) workspace.ran(folder, results);
  const why = !workspace.trusted
    ? 'An untrusted workspace runs none.'
    : mayRun
      ? 'Read them, then pass --run, or allow them with `goalpost allow`.'
      : '';
  return {
    topic,
    results,
    warnings: withheld.length > 0 ? [`Commands not run: ${listed(withheld)}. ${why}`.trim()] : [],
  };
}
