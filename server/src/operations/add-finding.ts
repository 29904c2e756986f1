import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { isoSecond } from '../goal/dates';
import { unusedName } from '../json/suggest';
import { prettyJson } from '../json/values';
import { CITATION_TYPES, VERDICTS, type NewFindingArguments } from '../shared/operations';
import { quote } from '../shared/text';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { snapshotting } from './recording';
import { requireMinted, requireOneOf, requireText } from './require';

export function addFinding(topic: Topic, args: NewFindingArguments): Outcome<'addFinding'> {
  const goal = requireMinted(topic);
  const dimension = requireOneOf(args.dimension, goal.dimensions, 'a dimension of the goal');
  const [title, url] = [requireText(args.title, 'The title'), requireText(args.url, 'The URL')];
  if (!URL.canParse(url))
    throw new Refusal(`${quote(url)} is not a URL. Give the whole address, starting with https://.`);
  const citationType = /^[\w-]+:[\w-]+$/.test(args.citationType)
    ? args.citationType
    : requireOneOf(args.citationType, CITATION_TYPES, 'a citation type');
  const now = isoSecond(topic.workspace.now());
  const verification = {
    verdict: requireOneOf(args.verdict, VERDICTS, 'a verdict'),
    verdict_basis: requireText(args.basis, 'The basis'),
    attempted_at: now,
  };
  const id = `urn:mif:${randomUUID()}`;
  const finding = {
    '@context': 'https://mif-spec.dev/schema/context.jsonld',
    '@id': id,
    '@type': 'Concept',
    conceptType: 'semantic',
    title,
    content: requireText(args.content, 'The content'),
    created: now,
    citations: [
      { '@type': 'Citation', citationType, citationRole: 'supports', title, url: new URL(url).href },
    ],
    extensions: { harness: { dimension, gathered_under: goal.id, verification } },
  };
  const words =
    `finding ${dimension} ${title}`
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const place = (stem: string): string => join(topic.paths.findings, `${stem}.json`);
  const path = place(
    unusedName(words.slice(0, 10).join('-').slice(0, 80), (stem) =>
      topic.workspace.files.exists(place(stem)),
    ),
  );
  return {
    result: { id, path },
    report: [`Added ${topic.paths.shown(path)}, gathered under ${goal.id}.`],
    // The finding names this version for good, so the version must outlast goal.json.
    changes: [...snapshotting(topic, goal), { action: 'create', path, text: prettyJson(finding) }],
  };
}
