// What has been done to a goal during a turn that only a person should do. The person is told of each.
import { differences } from '../goal/difference';
import type { GoalFolder } from '../goal/goal-folder';
import { baseOfDraft } from '../goal/goal-state';
import { kindOf } from '../goal/kind';
import { finishOf } from '../goal/life';
import { allowedCommands } from '../goal/proof/consent';
import { asksLess, easingsBetween } from '../goal/proof/easing-history';
import { contentOf } from '../goal/versions';
import { easingInWords } from '../protocol/proof';
import { listed } from '../protocol/text';
import { heldGoal, judgementsIn, requiresMet } from './holds';
import type { Hold } from './session';

/** From the first version to the last: a check that was eased and then put back is no easier than it was. */
function easings(topic: GoalFolder, { version, isHeld }: Hold): string[] {
  const { lineage, saved, name } = topic;
  const before = version === null ? undefined : contentOf(topic, version);
  if (!before || !saved) return [];

  const { needsPerson, words } = kindOf(topic, before);
  const where = baseOfDraft(lineage, saved) ? `${name}, in an edit that is ${words.unminted}` : name;
  if (!needsPerson) {
    return easingsBetween(topic, before, saved).map((easing) => `${where}: ${easingInWords(easing)}`);
  }
  if (!isHeld || !asksLess(topic, before, saved)) return [];
  return [
    `${where}: the task was eased while the agent worked (${listed(differences(before, saved), 3)}). The agent is still held to ${version}. If you agree, confirm it with \`goalpost accept --rationale TEXT\`.`,
  ];
}

function judgements(topic: GoalFolder, hold: Hold): string[] {
  const added = [...judgementsIn(topic)].filter(([key]) => !hold.judgements.includes(key));
  return added.map(
    ([, { check, met, basis }]) =>
      `${topic.name}: ${check} was judged ${met ? 'met' : 'unmet'} during this work: ${basis}`,
  );
}

function consentChanges(topic: GoalFolder, hold: Hold): string[] {
  const goal = heldGoal(topic, hold);
  if (!goal || hold.commands === null) return [];
  const now = allowedCommands(topic, goal);
  const { commands: before } = hold;
  const isSame = now.length === before.length && now.every((command) => before.includes(command));
  return isSame
    ? []
    : [`${topic.name}: consent to its commands was changed during this turn. That counts from the next one.`];
}

export function loosenings(topic: GoalFolder, hold: Hold): string[] {
  const { workspace, folder, name } = topic;
  const isSwitchedOff = hold.isHeld && !hold.isActive && !requiresMet(workspace, folder);

  return [
    ...easings(topic, hold),
    ...judgements(topic, hold),
    ...consentChanges(topic, hold),
    ...(isSwitchedOff
      ? [`${name}: guard.requireMet was turned off during this turn. That counts from the next one.`]
      : []),
    ...(hold.isActive && !hold.wasAbandoned && finishOf(topic)?.as === 'abandoned'
      ? [`${name} was abandoned during this turn. The agent is still held to it.`]
      : []),
  ];
}
