import { join } from 'node:path';
import { v5 as nameBasedUuid } from 'uuid';
import { planSnapshot } from '../../goal/record-changes';
import { JsonDocument } from '../../json/document';
import { styleOf } from '../../json/style';
import { unusedName } from '../../json/suggest';
import { byCodePoint, objectOf, prettyJson } from '../../json/values';
import { isoSecond } from '../../protocol/dates';
import { dimensionName } from '../../protocol/names';
import { CITATION_TYPES } from '../../protocol/operations';
import { requireOneOf, requireSource, requireText } from '../../protocol/require-text';
import { shorten } from '../../protocol/text';
import { hasScript } from '../../research/harness';
import { planRefreshedRecords } from '../../research/recording';
import type { Topic } from '../../research/topic';
import { ruleContextOf } from '../../rules/context/context';
import { refuseErrors, requireMinted } from '../../rules/require-valid';
import { planWrite, type PlannedChanges } from '../../write/changes';
import { BASIS, VERDICT } from '../common-parameters';
import { topicOperation, type Outcome } from '../operation';
import { aFlag, aText, optional, type Arguments } from '../parameters';

/** The namespace of the UUIDs in the harness releases that have scripts/mif-id.sh. */
const UUID_NAMESPACE = '2d637db4-b33e-5a8f-9663-b8dff8cf358b';
const CONFIDENCE = {
  survived: [0.7, 'moderate_confidence'],
  weakened: [0.5, 'low_confidence'],
  inconclusive: [0.5, 'low_confidence'],
  falsified: [0.1, 'uncertain'],
} as const;

const PARAMETERS = {
  dimension: aText('the dimension that it serves', '--dimension <name>'),
  title: aText('the claim, in a line', '--title <text>'),
  content: aText('the claim in full', '--content <text>'),
  url: aText('its source', '--url <url>'),
  citationType: optional(
    aText(
      'the kind of source, which sets how long it stays fresh; website by default',
      '--citation-type <type>',
    ),
  ),
  verdict: VERDICT,
  basis: BASIS,
  agent: aFlag('an agent found it'),
};

function namesFor(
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
function planOntologyRow({ workspace, folder, name }: Topic, id: string): PlannedChanges {
  const path = join(folder, 'ontology-map.json');
  const map = workspace.files.peek(path);
  if (!map) return { changes: [], warnings: [] };
  if (!Array.isArray(map.value))
    return {
      changes: [],
      warnings: [`ontology-map.json cannot be read. scripts/ontology-review.sh --topic ${name} rebuilds it.`],
    };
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

function prepare(
  topic: Topic,
  { citationType: kind = 'website', ...args }: Arguments<typeof PARAMETERS>,
): Outcome<{ id: string; path: string }> {
  const goal = requireMinted(topic);
  const dimension = requireOneOf(dimensionName(args.dimension), goal.dimensions, 'a dimension of the goal');
  const [title, content, url] = [
    requireText(args.title, 'The title'),
    requireText(args.content, 'The content'),
    requireSource(args.url),
  ];
  const citationType = /^[\w-]+:[\w-]+$/.test(kind)
    ? kind
    : requireOneOf(kind, CITATION_TYPES, 'a citation type');
  const now = isoSecond(topic.workspace.now());
  const verification = {
    verdict: args.verdict,
    verdict_basis: requireText(args.basis, 'The basis'),
    disconfirming_evidence: [],
    attempted_at: now,
  };
  const { id, name, namespace } = namesFor(topic, dimension, title);
  const [confidence, trustLevel] = CONFIDENCE[args.verdict];
  const sourceType = args.agent || topic.workspace.host.isUnderAgent() ? 'agent_inferred' : 'user_explicit';
  const document = new JsonDocument(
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
      extensions: { harness: { dimension, gathered_under: goal.id, verification } },
    }),
  );
  refuseErrors(
    ruleContextOf(topic.workspace, topic.pathOf({ name }), document, 'finding'),
    "The harness's schema would refuse this finding",
  );
  // The citation gate fails on a falsified finding in findings/.
  const counts = args.verdict !== 'falsified';
  const path = join(counts ? topic.paths.findings : topic.paths.quarantine, name);
  const derived = counts
    ? [planRefreshedRecords(topic, new Map([[name, document]])), planOntologyRow(topic, id)]
    : [];
  return {
    result: { id, path },
    summary: `Added ${topic.paths.shown(path)}, gathered under ${goal.id}.`,
    warnings: derived.flatMap(({ warnings }) => warnings),
    // The finding names this version for good, so the version must outlast goal.json. It goes last, so that a second run adds no twin.
    changes: [
      ...planSnapshot(topic, goal),
      ...derived.flatMap(({ changes }) => changes),
      { action: 'create', path, text: document.source },
    ],
  };
}

export const addFinding = topicOperation({
  summary: "write a finding with all that the harness's gates want",
  command: {
    name: 'add-finding',
    example:
      'my-topic --dimension cost --title "Rent is flat" --content "It has not risen in five years." --url https://example.org/rent --verdict survived --basis "Two ledgers agree"',
  },
  tool: {
    name: 'add_finding',
    takes: ['topic', 'dimension', 'title', 'content', 'url', 'citationType', 'verdict', 'basis'],
    fixed: { agent: true },
  },
  scope: 'writes topic',
  records: true,
  parameters: PARAMETERS,
  prepare,
});
