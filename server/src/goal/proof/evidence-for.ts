// Which evidence a goal's verdict rests on.
import { workTreeOf } from '../../base/store/repository';
import type { Selection } from '../../kinds/research/corpus';
import { combineEvidence } from '../../kinds/research/evidence/combined';
import { FindingsEvidence } from '../../kinds/research/evidence/findings';
import { isResearch } from '../../kinds/research/kind';
import { selectionOf, selectionOfText } from '../../kinds/research/membership';
import type { Topic } from '../../kinds/research/topic';
import { commandFolder } from '../checks/command-folder';
import { methodIn } from '../checks/verify';
import { CodeEvidence } from '../evidence/code';
import type { Evidence } from '../evidence/evidence';
import { checksOf, type Goal } from '../goal';

/** A goal's version need not be a known one: a draft is decided as it would be once minted. */
export function selectionFor(topic: Topic, goal: Goal, past: boolean): Selection {
  return (past ? selectionOf(topic, goal.id) : undefined) ?? selectionOfText(topic, goal);
}

/**
 * A goal with no use for findings rests on the code, and a research goal on its members. Nothing shows what a
 * command reads, so a research goal that has one rests on both, where there is a repository.
 */
export function evidenceFor(topic: Topic, goal: Goal, past = false): Evidence {
  const folder = commandFolder(topic, goal);
  const code = new CodeEvidence(topic.workspace, folder);
  if (!isResearch(topic, goal)) return code;

  const findings = new FindingsEvidence(topic, selectionFor(topic, goal, past));
  const hasCommand = checksOf(goal).some(({ verify }) => methodIn(topic, verify).kind === 'command');
  const isInRepository = (): boolean =>
    topic.derive(`in git ${folder}`, () => workTreeOf(topic.workspace, folder) !== undefined);
  return hasCommand && isInRepository() ? combineEvidence(findings, code) : findings;
}
