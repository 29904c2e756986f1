import { join } from 'node:path';
import { refuseErrors } from '../../../core/diagnose';
import type { Outcome } from '../../../core/operation';
import { aFlag, aText, optional, type Arguments } from '../../../core/parameters';
import { BASIS, VERDICT } from '../../../goal/common-parameters';
import { requireMinted } from '../../../goal/file';
import { planSnapshot } from '../../../goal/record-changes';
import { noteWorkOfPerson } from '../../../goal/run-record';
import { dimensionName } from '../../../protocol/names';
import { CITATION_TYPES } from '../../../protocol/operations';
import { requireOneOf, requireSource, requireText } from '../../../protocol/refusal';
import { documentFor, namesFor, planOntologyRow, type NewFinding } from '../new-finding';
import { researchOperation } from '../operation';
import { planRefreshedRecords } from '../recording';
import type { Topic } from '../topic';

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

/** The format also allows a type of one's own, in a namespace. */
function requireCitationType(type = 'website'): string {
  return /^[\w-]+:[\w-]+$/.test(type) ? type : requireOneOf(type, CITATION_TYPES, 'a citation type');
}

function prepare(topic: Topic, args: Arguments<typeof PARAMETERS>): Outcome<{ id: string; path: string }> {
  const goal = requireMinted(topic);
  const finding: NewFinding = {
    dimension: requireOneOf(dimensionName(args.dimension), goal.dimensions, 'a dimension of the goal'),
    title: requireText(args.title, 'The title'),
    content: requireText(args.content, 'The content'),
    url: requireSource(args.url),
    citationType: requireCitationType(args.citationType),
    verdict: args.verdict,
    basis: requireText(args.basis, 'The basis'),
    isByAgent: topic.workspace.agent !== undefined || args.agent === true,
  };
  const { id, name, namespace } = namesFor(topic, finding.dimension, finding.title);
  const document = documentFor(topic, goal.id, { id, namespace }, finding);
  refuseErrors(
    { kind: 'finding', workspace: topic.workspace, key: topic.pathOf({ name }), document, topic },
    "The harness's schema would refuse this finding",
  );

  // The citation gate fails on a falsified finding in findings/.
  const counts = finding.verdict !== 'falsified';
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
    afterCommit: finding.isByAgent ? undefined : () => noteWorkOfPerson(topic, [id]),
  };
}

export const addFinding = researchOperation({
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
