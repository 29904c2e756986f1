// Completions that come from the workspace: dimensions, versions, templates, keys and counted checks.
import { getLocation, type Node } from 'jsonc-parser';
import { render, styleOf } from '../base/json/style';
import { unusedName } from '../base/json/suggest';
import { sourceOf, valueAt } from '../base/json/tree';
import { objectOf, stringOf, type JsonPath } from '../base/json/values';
import { TEAM_NAME } from '../base/store/layout';
import { countedStarters } from '../goal/editor/check-features';
import { tallyInWords } from '../kinds/research/counts';
import { namesDimension } from '../kinds/research/finding';
import type { Topic } from '../kinds/research/topic';
import type { Analysis } from '../plan/analysis';
import { objectBeside } from '../plan/harnery/rules/set';
import { spanOf, type Span } from '../protocol/span';
import { shorten } from '../protocol/text';
import type { RuleContext } from './contexts';

interface Choice {
  value: string;
  detail: string;
}

function dimensionChoices(ruleContext: RuleContext): Choice[] {
  const { topic, document } = ruleContext;
  const declared = ('config' in ruleContext ? ruleContext.config : topic?.config)?.dimensions;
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

function choicesFor(ruleContext: RuleContext, path: JsonPath): Choice[] | undefined {
  const place = path.join('.');
  if (ruleContext.kind === 'plan') {
    return /^work\.\d+\.(?:template|dependencies\.\d+)$/.test(place)
      ? planChoices(ruleContext.analysis, path)
      : undefined;
  }
  if (
    ruleContext.kind === 'policy' &&
    /^(?:planner_specialist|review\.reviewer_specialists\.\d+)$/.test(place)
  ) {
    return Object.entries(objectBeside(ruleContext, TEAM_NAME) ?? {}).map(([value, profile]) => ({
      value,
      detail: shorten(stringOf(objectOf(profile).instructions) ?? '', 80),
    }));
  }
  if (/^completion_condition\.checks\.\d+\.verify$/.test(place)) {
    return [
      ...countedStarters(ruleContext).map(({ verify }) => ({ value: verify, detail: 'counted by Goalpost' })),
      { value: 'npm test exits 0', detail: 'a command, run only with consent' },
    ];
  }
  if (namesDimension(path) && ruleContext.kind !== 'config') return dimensionChoices(ruleContext);
  return ruleContext.topic && /^(?:version|supersedes|.*\.gathered_under)$/.test(place)
    ? versionChoices(ruleContext.topic)
    : undefined;
}

/** The text that a completion takes the place of. */
function spanToReplace(text: string, offset: number, node: Node | undefined): Span {
  const isInToken = node && node.type !== 'property' && offset <= node.offset + node.length;
  if (!isInToken) return { start: offset, end: offset };

  // A string that is not closed yet runs to the end of its line, and what follows the cursor is not its.
  const isClosed = /^".*"$/.test(sourceOf(text, node));
  return isClosed ? spanOf(node) : { start: node.offset, end: offset };
}

/** Values that come from the workspace. Undefined where the schema has the answer instead. */
export function valueCompletions(
  context: RuleContext,
  offset: number,
): { span: Span; choices: Choice[] } | undefined {
  const { root, text } = context.document;
  if (!root) return undefined;

  const { path, previousNode, isAtPropertyKey } = getLocation(text, offset);
  const choices = isAtPropertyKey ? undefined : choicesFor(context, path);
  return choices && { span: spanToReplace(text, offset, previousNode), choices };
}

/** Whole counted checks, where the cursor is between the entries of `checks`. */
export function checkCompletions(
  ruleContext: RuleContext,
  offset: number,
): { label: string; text: string }[] {
  const { document } = ruleContext;
  const list = ruleContext.kind === 'goal' ? document.node(['completion_condition', 'checks']) : undefined;
  if (
    !list ||
    offset <= list.offset ||
    offset >= list.offset + list.length ||
    list.children?.some((child) => child.offset < offset && offset < child.offset + child.length)
  ) {
    return [];
  }
  const ids = new Set(list.children?.map((child): unknown => valueAt(child, 'id')?.value));
  return countedStarters(ruleContext).map((check) => ({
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
