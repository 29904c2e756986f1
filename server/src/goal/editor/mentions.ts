// Version ids and finding ids, wherever they are written.
import { dirname, isAbsolute } from 'node:path';
import type { Workspace } from '../../base/store/workspace';
import type { Finding } from '../../kinds/research/finding';
import type { Topic } from '../../kinds/research/topic';
import { contains, type Span } from '../../protocol/span';
import { topicsNear } from '../nearby';

export type Mention = { span: Span } & (
  | { kind: 'version'; version: string; topic: Topic | undefined }
  | { kind: 'finding'; topic: Topic; finding: Finding; path: string; setAsideIn: string | undefined }
);

const REACH = 400;
/** Prose puts punctuation, dashes and emphasis straight after an id. */
export const URN = /urn:[^\s"'`<>()[\]|*‘’“”–—…，。、]*[^\s"'`<>()[\]|*‘’“”–—…，。、.,;:!?_-]/g;

function tokenAt(text: string, offset: number, pattern: RegExp): { token: string; span: Span } | undefined {
  const from = Math.max(0, offset - REACH);
  for (const { 0: token, index } of text.slice(from, offset + REACH).matchAll(pattern)) {
    const span = { start: from + index, end: from + index + token.length };
    if (contains(span, offset)) return { token, span };
  }
  return undefined;
}

export function mentionAt(
  workspace: Workspace,
  key: string,
  text: string,
  offset: number,
): Mention | undefined {
  const topics = (): Topic[] =>
    workspace.derive(`near ${key}`, () => topicsNear(workspace, isAbsolute(key) ? dirname(key) : undefined));
  // JSON may hold an id of any form, and two hyphens are a dash.
  for (const pattern of [URN, /urn:[\w:/.-]+?(?=--)/g, /(?<=")[^"\s]+(?=")/g]) {
    const id = tokenAt(text, offset, pattern);
    for (const topic of id ? topics().slice(0, id.token.startsWith('urn:') ? undefined : 1) : []) {
      const found = id && topic.locate(id.token);
      if (found) return { kind: 'finding', span: id.span, topic, ...found };
    }
  }
  const id = tokenAt(text, offset, /\bgv-[0-9a-f]{12}\b/g);
  if (id) {
    return {
      kind: 'version',
      span: id.span,
      version: id.token,
      topic: topics().find(({ lineage }) => lineage.has(id.token)),
    };
  }
  const alias = tokenAt(text, offset, /(?<="alias"\s*:\s*")[^"]+(?=")|(?<=`)[^`\s]+(?=`)/g);
  const [topic] = alias ? topics() : [];
  const [version, other] = (alias && topic?.lineage.aliased(alias.token)) ?? [];
  return alias && version && !other ? { kind: 'version', span: alias.span, version, topic } : undefined;
}
