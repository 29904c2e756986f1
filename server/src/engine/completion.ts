// Completions that come from the workspace: dimensions, versions, templates, keys and counted checks.
import { getLocation, type Node } from 'jsonc-parser';
import { sourceOf } from '../base/json/tree';
import { objectOf, stringOf, type JsonPath } from '../base/json/values';
import { TEAM_NAME } from '../base/store/layout';
import type { Choice } from '../core/features';
import type { GoalFolder } from '../goal/goal-folder';
import { KIND_FEATURES } from '../kinds/all';
import type { Analysis } from '../plan/analysis';
import { objectBeside } from '../plan/harnery/rules/set';
import { spanOf, type Span } from '../protocol/span';
import { shorten } from '../protocol/text';
import { isInTopic, type RuleContext } from './contexts';

function versionChoices({ lineage }: GoalFolder): Choice[] {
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
  if (!isInTopic(ruleContext)) return undefined;

  const isVersion = /^(?:version|supersedes|.*\.gathered_under)$/.test(place);
  if (isVersion) return ruleContext.topic && versionChoices(ruleContext.topic);
  return KIND_FEATURES.map((features) => features.choices(ruleContext, path)).find(Boolean);
}

/** Whole entries of a list, where the cursor is between two. */
export function entryCompletions(context: RuleContext, offset: number): { label: string; text: string }[] {
  return isInTopic(context) ? KIND_FEATURES.flatMap((features) => features.entries(context, offset)) : [];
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

/** The commas that an entry put at this place in a list needs, before and after it. */
export function commasAt(text: string, { start, end }: Span): { before: number | undefined; after: string } {
  const previous = text.slice(0, start).trimEnd();
  return {
    before: previous.endsWith('}') ? previous.length : undefined,
    after: /^\s*\{/.test(text.slice(end, end + 1000)) ? ',' : '',
  };
}
