import { dirname } from 'node:path';
import type { JsonDocument } from '../json/document';
import { rootKey } from '../plan/analysis';
import { planId } from '../plan/plan';
import { diagnose, failure, type Diagnostic } from '../rules/diagnose';
import { breachesSince } from '../rules/history/since';
import { filesBelow } from '../workspace/discovery';
import { readDocument, statOf } from '../workspace/disk';
import { isTopic, recognise } from '../workspace/recognise';
import type { Kind } from '../workspace/layout';
import { Refusal } from '../shared/refusal';
import { settingsPath, severitiesFor } from '../workspace/severities';
import { subjectOf, topicAround, type Subject } from '../workspace/subject';
import { indexedTopic } from '../workspace/topic';
import type { Workspace } from '../workspace/workspace';

export interface CheckedFile {
  path: string;
  kind: Kind;
  id: string | null;
  root: string | null;
  document: JsonDocument;
  diagnostics: Diagnostic[];
}

export interface CheckOptions {
  since?: string | undefined;
  onProgress?: (done: number, total: number) => void;
}

export interface CheckResult {
  /** Every goal and plan, and any other file with a diagnostic. */
  files: CheckedFile[];
  checked: number;
  /** Files that were named but are not ours. */
  skipped: string[];
}

function idOf(subject: Subject): string | undefined {
  return subject.kind === 'plan'
    ? planId(subject.document)
    : 'goal' in subject
      ? subject.goal?.id
      : undefined;
}

/** The files whose faults would make this one's result wrong without showing in it. */
function reliedOn(subject: Subject): (string | undefined)[] {
  const policy =
    subject.kind === 'plan' && subject.analysis.context.damage ? subject.analysis.context.path : undefined;
  return [subject.topic?.config?.path, policy, settingsPath(subject.workspace, subject.key)];
}

async function addBreaches(
  workspace: Workspace,
  files: Map<string, CheckedFile>,
  target: string,
  since: string,
): Promise<void> {
  for (const { path, kind, document, diagnostic } of await breachesSince(workspace, target, since)) {
    const severity = severitiesFor(workspace, path)[diagnostic.code] ?? diagnostic.severity;
    if (severity === 'off') continue;
    const file = files.get(path) ?? { path, kind, id: null, root: null, document, diagnostics: [] };
    if (!file.diagnostics.some(({ code }) => code === diagnostic.code))
      file.diagnostics.push({ ...diagnostic, severity });
    files.set(path, file);
  }
}

export async function check(
  workspace: Workspace,
  targets: readonly string[],
  { since, onProgress }: CheckOptions = {},
): Promise<CheckResult> {
  const paths = new Set<string>();
  for (const target of targets) {
    const stats = statOf(target);
    if (!stats && since === undefined) throw new Refusal(`${target} does not exist.`);
    for (const path of stats?.isDirectory() ? await filesBelow(target, ['**/*.json']) : [target])
      paths.add(path);
  }
  for (const path of paths)
    if (path.endsWith('goal.json') && isTopic(workspace, dirname(path)))
      workspace.seenTopics.add(dirname(path));
  const [named, files] = [new Set(targets), new Map<string, CheckedFile>()];
  const result: CheckResult = { files: [], checked: 0, skipped: [] };
  let done = 0;
  for (const path of paths) {
    onProgress?.(done++, paths.size);
    const document = readDocument(path);
    const kind = document && recognise(workspace, path, document, named.has(path));
    if (document && !kind && named.has(path)) result.skipped.push(path);
    if (!document || !kind) continue;
    const folder = topicAround(workspace, path)?.folder;
    if (folder !== undefined) await indexedTopic(workspace, folder);
    const file: CheckedFile = { path, kind, id: null, root: null, document, diagnostics: [] };
    try {
      const subject = subjectOf(workspace, path, document, kind);
      Object.assign(file, {
        id: idOf(subject) ?? null,
        root: subject.kind === 'plan' && document.faults.length === 0 ? rootKey(subject.analysis) : null,
        diagnostics: diagnose(subject),
      });
      for (const other of reliedOn(subject)) if (other !== undefined) paths.add(other);
    } catch (error) {
      file.diagnostics.push(failure('the file', error));
    }
    result.checked++;
    if (kind === 'goal' || kind === 'plan' || file.diagnostics.length > 0) files.set(path, file);
  }
  if (since !== undefined) for (const target of targets) await addBreaches(workspace, files, target, since);
  return { ...result, files: [...files.values()] };
}
