import type { Outcome } from '../../core/operation';
import { Refusal } from '../../protocol/refusal';
import { VERSION } from '../common-parameters';
import type { GoalFolder } from '../goal-folder';
import { topicOperation } from '../operation';
import { planLogLines } from '../record-changes';
import { requireVersion } from '../require';

function setRetired(
  topic: GoalFolder,
  wanted: string,
  retired: boolean,
): Outcome<{ version: string; retired: boolean }> {
  const version = requireVersion(topic, wanted);
  if (retired && version === topic.lineage.current) {
    throw new Refusal(`${version} is the current version, which cannot be retired.`);
  }
  const already = topic.lineage.isRetired(version) === retired;
  const ifAlready = retired ? 'Already retired' : 'Already live';
  const ifChanged = retired ? 'Retired' : 'Revived';
  const happened = already ? ifAlready : ifChanged;
  return {
    result: { version, retired },
    summary: `${happened}: ${topic.lineage.label(version)} of ${topic.name}.`,
    changes: planLogLines(topic, already ? [] : [{ event: retired ? 'retired' : 'revived', version }]),
  };
}

export const retire = topicOperation({
  summary: "end a version's claim on its findings, so that they can be archived",
  command: { name: 'retire', example: 'my-topic gv-0123456789ab' },
  scope: 'writes topic',
  parameters: { version: VERSION },
  prepare: (topic, { version }) => setRetired(topic, version, true),
});

export const revive = topicOperation({
  summary: 'make a retired version live again',
  command: { name: 'revive', example: 'my-topic gv-0123456789ab' },
  scope: 'writes topic',
  parameters: { version: VERSION },
  prepare: (topic, { version }) => setRetired(topic, version, false),
});
