// A new finding's id, file name and text, with all that the harness's gates want.
import { join } from 'node:path';
import { v5 as nameBasedUuid } from 'uuid';
import { JsonDocument } from '../../base/json/document';
import { styleOf } from '../../base/json/style';
import { unusedName } from '../../base/json/suggest';
import { byCodePoint, objectOf, prettyJson } from '../../base/json/values';
import { planWrite, type PlannedChanges } from '../../base/write/changes';
import { isoSecond } from '../../protocol/dates';
import { shorten } from '../../protocol/text';
import { hasScript } from './harness';
import type { Topic } from './topic';

/** The namespace of the UUIDs in the harness releases that have scripts/mif-id.sh. */
const UUID_NAMESPACE = '2d637db4-b33e-5a8f-9663-b8dff8cf358b';

const CONFIDENCE = {
  survived: [0.7, 'moderate_confidence'],
  weakened: [0.5, 'low_confidence'],
  inconclusive: [0.5, 'low_confidence'],
  falsified: [0.1, 'uncertain'],
} as const;

export function namesFor(
  topic: Topic,
  dimension: string,
  title: string,
): { id: string; name: string; namespace: string } {
  const namespace =
    topic.config?.namespaces.get(topic.name) ?? `harness/${topic.name.replace(/[^\w-]+/g, '-')}`;
  const words =
    `${dimension} ${title}`
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const idFor = (slug: string): string =>
    `urn:mif:${hasScript(topic, 'mif-id.sh') ? nameBasedUuid(`concept:${namespace}:${slug}`, UUID_NAMESPACE) : `concept:${namespace}:${slug}`}`;
  const slug = unusedName(
    words.slice(0, 9).join('-').slice(0, 72),
    (each) =>
      topic.workspace.files.exists(topic.pathOf({ name: `finding-${each}.json` })) ||
      topic.locate(idFor(each)) !== undefined,
  );
  return { id: idFor(slug), name: `finding-${slug}.json`, namespace };
}

/** A finding with no row in the ontology map blocks the harness's synthesis. */
export function planOntologyRow({ workspace, folder, name }: Topic, id: string): PlannedChanges {
  const path = join(folder, 'ontology-map.json');
  const map = workspace.files.peek(path);
  if (!map) return { changes: [], warnings: [] };
  if (!Array.isArray(map.value)) {
    return {
      changes: [],
      warnings: [`ontology-map.json cannot be read. scripts/ontology-review.sh --topic ${name} rebuilds it.`],
    };
  }
  const row = {
    basis: 'declared',
    entity_type: 'concept',
    finding_id: id,
    resolved_ontology: 'mif-generic@1.0.0',
    valid: true,
  };
  const rows = [...map.value.map(objectOf).filter(({ finding_id: other }) => other !== id), row].sort(
    (a, b) => byCodePoint(String(a.finding_id), String(b.finding_id)),
  );
  return {
    changes: planWrite(path, map, prettyJson(rows).replaceAll('\n', styleOf(map.text).eol)),
    warnings: [],
  };
}

/** What a new finding says, once each part is known to be fit for it. */
export interface NewFinding {
  dimension: string;
  title: string;
  content: string;
  url: string;
  citationType: string;
  verdict: keyof typeof CONFIDENCE;
  basis: string;
  isByAgent: boolean;
}

export function documentFor(
  topic: Topic,
  version: string,
  { id, namespace }: { id: string; namespace: string },
  finding: NewFinding,
): JsonDocument {
  const { dimension, title, content, url, citationType, verdict, basis } = finding;
  const now = isoSecond(topic.workspace.now());
  const [confidence, trustLevel] = CONFIDENCE[verdict];
  const sourceType = finding.isByAgent ? 'agent_inferred' : 'user_explicit';
  const verification = { verdict, verdict_basis: basis, disconfirming_evidence: [], attempted_at: now };
  return new JsonDocument(
    prettyJson({
      '@context': 'https://mif-spec.dev/schema/context.jsonld',
      '@id': id,
      '@type': 'Concept',
      conceptType: 'semantic',
      namespace,
      title,
      summary: shorten(content, 500),
      content,
      created: now,
      modified: now,
      temporal: { '@type': 'TemporalMetadata', validFrom: now },
      provenance: { '@type': 'Provenance', sourceType, confidence, trustLevel },
      entity: { name: title, entity_type: 'concept' },
      ontology: { id: 'mif-generic' },
      citations: [
        {
          '@type': 'Citation',
          citationType,
          citationRole: 'supports',
          title,
          url,
          accessed: now.slice(0, 10),
        },
      ],
      extensions: { harness: { dimension, gathered_under: version, verification } },
    }),
  );
}
