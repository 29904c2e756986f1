import type { ArgumentsOf } from '../shared/operations';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { logging } from './recording';
import { requireVersion } from './require';

function mark(topic: Topic, wanted: string, retired: boolean): Outcome<'retire'> {
  const version = requireVersion(topic, wanted);
  if (retired && version === topic.lineage.current)
    throw new Refusal(`${version} is the current version, which cannot be retired.`);
  const already = topic.lineage.isRetired(version) === retired;
  return {
    result: { version, retired },
    report: [
      `${topic.lineage.label(version)} is ${already ? 'already ' : ''}${retired ? 'retired' : 'live'}.`,
    ],
    changes: logging(topic, already ? [] : [{ event: retired ? 'retired' : 'revived', version }]),
  };
}

export function retire(topic: Topic, { version }: ArgumentsOf<'retire'>): Outcome<'retire'> {
  return mark(topic, version, true);
}

export function revive(topic: Topic, { version }: ArgumentsOf<'revive'>): Outcome<'revive'> {
  return mark(topic, version, false);
}
