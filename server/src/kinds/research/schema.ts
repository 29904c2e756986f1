// The harness's own schema for a finding, and which findings fail it.
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { schemaAt, type OwnSchema } from '../../goal/own-schemas';
import type { Finding } from './finding';
import type { Topic } from './topic';

export function findingSchema(topic: Topic): OwnSchema | undefined {
  const { workspace, config } = topic;
  return (
    config &&
    topic.derive('finding schema', () =>
      schemaAt(workspace, join(dirname(config.path), 'schemas', 'findings.schema.json')),
    )
  );
}

/** A finding is a new object whenever its file changes. */
const judged = new WeakMap<Finding, { schema: OwnSchema; passes: boolean }>();

export async function failingSchema(topic: Topic): Promise<Finding[]> {
  const schema = topic.corpus?.findings.length ? findingSchema(topic) : undefined;
  const failing: Finding[] = [];
  let read = 0;
  for (const finding of schema?.validate ? (topic.corpus?.findings ?? []) : []) {
    if (schema && judged.get(finding)?.schema !== schema) {
      if (++read % 50 === 0) await setImmediate();
      judged.set(finding, {
        schema,
        passes: schema.validate?.(topic.workspace.files.peek(topic.pathOf(finding))?.value) === true,
      });
    }
    if (!judged.get(finding)?.passes) failing.push(finding);
  }
  return failing;
}
