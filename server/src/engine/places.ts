// What stands at a place in a file, for hovers and navigation, from whichever subject knows it.
import { dirname, isAbsolute } from 'node:path';
import type { Workspace } from '../base/store/workspace';
import type { Hover, Place } from '../core/features';
import { checkHover } from '../goal/editor/check-features';
import { versionMentionAt, type Mention } from '../goal/editor/mentions';
import type { GoalFolder } from '../goal/goal-folder';
import { topicsNear } from '../goal/nearby';
import { KIND_FEATURES } from '../kinds/all';
import { planHover } from '../plan/hover';
import { isInTopic, type RuleContext } from './contexts';

export function hoverAt(context: RuleContext, offset: number): Hover | undefined {
  if (context.kind === 'plan') return planHover(context, offset);
  if (!isInTopic(context)) return undefined;

  return (
    KIND_FEATURES.map((features) => features.hover(context, offset)).find(Boolean) ??
    checkHover(context, offset)
  );
}

export function referencesAt(context: RuleContext, offset: number): Place[] | undefined {
  return isInTopic(context)
    ? KIND_FEATURES.map((features) => features.references(context, offset)).find(Boolean)
    : undefined;
}

export function mentionAt(
  workspace: Workspace,
  key: string,
  text: string,
  offset: number,
): Mention | undefined {
  const topics = (): GoalFolder[] =>
    workspace.derive(`near ${key}`, () => topicsNear(workspace, isAbsolute(key) ? dirname(key) : undefined));

  const ofKind = KIND_FEATURES.map((features) => features.mentionAt(topics, text, offset)).find(Boolean);
  return ofKind ?? versionMentionAt(topics, text, offset);
}
