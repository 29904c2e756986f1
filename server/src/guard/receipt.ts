import { isDeepStrictEqual } from 'node:util';
import type { Goal } from '../goal/goal';
import { planReceipt } from '../operations/proof/prove';
import { writeTopic } from '../operations/run';
import { latestIntactReceipt, sinceReceipt } from '../proof/receipts';
import { footing } from '../proof/run-checks';
import type { CommandResults } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { selectionOfText } from '../research/membership';
import type { Topic } from '../research/topic';
import { gitStateOf } from '../store/repository';

/** Writes a version's receipt from the results in hand, unless its latest already says as much. */
export async function writeReceipt(
  decided: Topic,
  goal: Goal,
  results: CommandResults,
): Promise<{ summary: string }> {
  const { workspace, folder } = decided;
  const [before, git] = [footing(decided, goal), await gitStateOf(workspace, folder)];
  const last = latestIntactReceipt(decided, goal.id);
  const members = decided.corpus?.counts(selectionOfText(decided, goal)).members;
  const isUntouched =
    last &&
    last.subjects.length - 1 === members &&
    Object.values(sinceReceipt(decided, last)).flat().length === 0;
  if (last?.verdict === 'met' && isUntouched && isDeepStrictEqual(last.git, git)) return { summary: '' };
  return writeTopic(
    workspace,
    folder,
    (topic) => {
      if (footing(topic, goal) !== before)
        throw new Refusal('The goal or a member changed while the checks ran.');
      return planReceipt(topic, goal, results, git);
    },
    {},
    {},
  );
}
