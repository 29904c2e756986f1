import { getLocation } from 'jsonc-parser';
import { render, styleOf } from '../json/style';
import { unusedName } from '../json/suggest';
import { sourceOf, valueAt } from '../json/tree';
import { objectOf, stringOf, type JsonPath } from '../json/values';
import type { Analysis } from '../plan/analysis';
import { spanOf, type Span } from '../protocol/span';
import { shorten } from '../protocol/text';
import { namesDimension } from '../research/finding';
import type { Topic } from '../research/topic';
import type { Subject } from '../rules/context/context';
import { beside } from '../rules/policy/set';
import { TEAM_NAME } from '../store/layout';
import { countedStarters } from './check-features';
import { tallyInWords } from './counts';

interface Choice {
  value: string;
  detail: string;
}

function dimensionChoices(subject: Subject): Choice[] {
  const { topic, document } = subject;
  const declared = ('config' in subject ? subject.config : topic?.config)?.dimensions;
  const listed = new Set(document.node(['dimensions'])?.children?.map(({ value }): unknown => value));
  const names = new Set([
    ...(declared?.keys() ?? []),
    ...(topic?.saved?.dimensions ?? []),
    ...(topic?.corpus?.dimensions ?? []),
  ]);
  return [...names]
    .filter((name) => !listed.has(name))
    .map((value) => {
      const tally = topic?.corpus?.tally(value);
      return {
        value,
        detail: [tally && tallyInWords(tally), declared?.get(value)].filter(Boolean).join(' · '),
      };
    });
}

function versionChoices({ lineage }: Topic): Choice[] {
  return lineage.versions.toReversed().map((value) => ({
    value,
    detail: [
      value === lineage.current && 'current',
      lineage.alias(value),
      lineage.step(value)?.revision?.rationale,
    ]
      .filter(Boolean)
      .join(' · '),
  }));
}

function planChoices({ plan, context }: Analysis, [, index, field]: JsonPath): Choice[] {
  if (field === 'template') {
    const known =
      context.policy?.templates ??
      new Map(
        plan.items.flatMap((item) => (item.template && item.index !== index ? [[item.template, false]] : [])),
      );
    return [...known].map(([value, root]) => ({ value, detail: root ? 'root-capable' : '' }));
  }
  const listed = new Set(plan.items[Number(index)]?.dependencies.map(({ name }) => name));
  const earlier = plan.items
    .slice(0, Number(index))
    .reverse()
    .map(({ key, title }) => ({ value: key, detail: title }));
  const active = [...context.active].map(([value, work]) => ({
    value,
    detail: `active work${work ? `: ${work.title}` : ''}`,
  }));
  return [...earlier, ...active].filter(({ value }) => value !== '' && !listed.has(value));
}

function choicesFor(subject: Subject, path: JsonPath): Choice[] | undefined {
  const place = path.join('.');
  if (subject.kind === 'plan')
    return /^work\.\d+\.(?:template|dependencies\.\d+)$/.test(place)
      ? planChoices(subject.analysis, path)
      : undefined;
  if (subject.kind === 'policy' && /^(?:planner_specialist|review\.reviewer_specialists\.\d+)$/.test(place))
    return Object.entries(beside(subject, TEAM_NAME) ?? {}).map(([value, profile]) => ({
      value,
      detail: shorten(stringOf(objectOf(profile).instructions) ?? '', 80),
    }));
  if (/^completion_condition\.checks\.\d+\.verify$/.test(place))
    return [
      ...countedStarters(subject).map(({ verify }) => ({ value: verify, detail: 'counted by Goalpost' })),
      { value: 'npm test exits 0', detail: 'a command, run only with consent' },
    ];
  if (namesDimension(path) && subject.kind !== 'config') return dimensionChoices(subject);
  return subject.topic && /^(?:version|supersedes|.*\.gathered_under)$/.test(place)
    ? versionChoices(subject.topic)
    : undefined;
}

/** Values that come from the workspace. Undefined where the schema has the answer instead. */
export function valueCompletions(
  subject: Subject,
  offset: number,
): { span: Span; choices: Choice[] } | undefined {
  if (!subject.document.root) return undefined;
  const { path, previousNode: node, isAtPropertyKey } = getLocation(subject.document.text, offset);
  const choices = isAtPropertyKey ? undefined : choicesFor(subject, path);
  const inToken = node && node.type !== 'property' && offset <= node.offset + node.length;
  // A string that is not closed yet runs to the end of its line, and what follows the cursor is not its.
  const closed = inToken && /^".*"$/.test(sourceOf(subject.document.text, node));
  return (
    choices && {
      span: inToken
        ? closed
          ? spanOf(node)
          : { start: node.offset, end: offset }
        : { start: offset, end: offset },
      choices,
    }
  );
}

/** Whole counted checks, where the cursor is between the entries of `checks`. */
export function checkCompletions(subject: Subject, offset: number): { label: string; text: string }[] {
  const { document } = subject;
  const list = subject.kind === 'goal' ? document.node(['completion_condition', 'checks']) : undefined;
  if (
    !list ||
    offset <= list.offset ||
    offset >= list.offset + list.length ||
    list.children?.some((child) => child.offset < offset && offset < child.offset + child.length)
  )
    return [];
  const ids = new Set(list.children?.map((child): unknown => valueAt(child, 'id')?.value));
  return countedStarters(subject).map((check) => ({
    label: `counted check: ${check.id}`,
    text: render({ ...check, id: unusedName(check.id, (id) => ids.has(id)) }, styleOf(document.text)),
  }));
}

/** The commas that an entry put at this place in a list needs, before and after it. */
export function commasAt(text: string, { start, end }: Span): { before: number | undefined; after: string } {
  const previous = text.slice(0, start).trimEnd();
  return {
    before: previous.endsWith('}') ? previous.length : undefined,
    after: /^\s*\{/.test(text.slice(end, end + 1000)) ? ',' : '',
  };
}
