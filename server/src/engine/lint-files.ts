// Runs the rules over files and folders on disk, for `lint` and for the guard.
import { basename, dirname, join } from 'node:path';
import { JsonDocument } from '../base/json/document';
import { isFindingName, Layout, type Kind } from '../base/store/layout';
import { isWithin } from '../base/store/paths';
import { isTopic, recognise } from '../base/store/recognise';
import { harnessConfigPath, settingsPath, severitiesFor } from '../base/store/settings';
import type { Workspace } from '../base/store/workspace';
import { diagnose, failure, unlistedFolder, type Diagnostic } from '../core/diagnose';
import type { GoalFolder } from '../goal/goal-folder';
import { baseOfDraft } from '../goal/goal-state';
import { findingsIn } from '../goal/kind';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { checkChangesOf } from '../goal/proof/easing';
import { topicsSince } from '../goal/review/since';
import { historyViolationsIn } from '../goal/review/violations';
import { loadTopic, topicAround } from '../goal/topics';
import { contentOf, keepCurrentVersion } from '../goal/versions';
import { rootKey } from '../plan/analysis';
import type { RunControls } from '../protocol/operations';
import { Refusal } from '../protocol/refusal';
import { documentOrAbsence } from './closed-files';
import { idOf, ruleContextOf, type RuleContext } from './contexts';

export interface CheckedFile {
  path: string;
  kind: Kind | 'folder';
  id: string | null;
  root: string | null;
  document: JsonDocument;
  diagnostics: Diagnostic[];
}

export interface CheckedFiles {
  /** Every goal and plan, and any other file with a diagnostic. */
  files: CheckedFile[];
  checked: number;
  /** Files that were named but are not ours. */
  skipped: string[];
  /** What `since` could not look into. */
  unchecked: string[];
}

/** The files whose faults would make this one's result wrong without showing in it. */
function reliedOn(context: RuleContext): (string | undefined)[] {
  const { workspace, topic } = context;
  const policy =
    context.kind === 'plan' && context.analysis.context.damage ? context.analysis.context.path : undefined;
  return [topic && harnessConfigPath(workspace, topic.folder), policy, settingsPath(workspace, context.key)];
}

export function checkDocument(
  workspace: Workspace,
  path: string,
  document: JsonDocument,
  kind: Kind,
): CheckedFile & { needs: string[] } {
  const file = { path, kind, id: null, root: null, document, needs: [] };
  try {
    const context = ruleContextOf(workspace, path, document, kind);
    return {
      ...file,
      id: idOf(context) ?? null,
      root: context.kind === 'plan' && document.faults.length === 0 ? rootKey(context.analysis) : null,
      diagnostics: diagnose(context),
      needs: reliedOn(context).filter((other) => other !== undefined),
    };
  } catch (error) {
    return { ...file, diagnostics: [failure('the file', error)] };
  }
}

/** With the severity that the user chose for it, or undefined if they turned it off. */
function asChosen(workspace: Workspace, path: string, diagnostic: Diagnostic): Diagnostic | undefined {
  const severity = severitiesFor(workspace, path)[diagnostic.code] ?? diagnostic.severity;
  return severity === 'off' ? undefined : { ...diagnostic, severity };
}

async function addHistoryViolations(
  workspace: Workspace,
  files: Map<string, CheckedFile>,
  target: string,
  since: string,
): Promise<string[]> {
  const { pairs, unchecked } = await topicsSince(workspace, target, since);
  for (const { path, kind, document, diagnostic } of pairs.flatMap((pair) =>
    historyViolationsIn(pair, since),
  )) {
    const chosen = isWithin(path, target) && asChosen(workspace, path, diagnostic);
    if (!chosen) continue;
    const file = files.get(path) ?? { path, kind, id: null, root: null, document, diagnostics: [] };
    if (!file.diagnostics.some(({ message }) => message === diagnostic.message)) {
      file.diagnostics.push(chosen);
    }
    files.set(path, file);
  }
  return unchecked;
}

async function pathsBelow(
  workspace: Workspace,
  target: string,
  files: Map<string, CheckedFile>,
): Promise<string[]> {
  const { files: found, folders, unlisted } = await workspace.host.walk(target, ['**/*.json']);
  for (const { path, cause } of unlisted) {
    const diagnostic = asChosen(workspace, path, {
      code: unlistedFolder.code,
      severity: unlistedFolder.severity,
      span: { start: 0, end: 0 },
      message: `This folder cannot be listed: ${cause}.`,
    });
    if (diagnostic) {
      files.set(path, {
        path,
        kind: 'folder',
        id: null,
        root: null,
        document: new JsonDocument(''),
        diagnostics: [diagnostic],
      });
    }
  }
  const topics = new Set(
    folders
      .filter((folder) => ['findings', 'goals'].includes(basename(folder)))
      .map(dirname)
      .filter((folder) => isTopic(workspace, folder)),
  );
  const seen = new Set(found.map(dirname));
  // A walk passes over a link that leads nowhere, and cannot find a goal.json that is gone.
  const expected = [...topics]
    .filter((folder) => seen.has(folder) || seen.has(join(folder, 'goals')))
    .flatMap((folder) => {
      const paths = new Layout(folder);
      return [
        paths.goal,
        ...workspace.files
          .list(paths.findings)
          .filter(isFindingName)
          .map((name) => join(paths.findings, name)),
      ];
    });
  return [...found, ...expected.filter((path) => isWithin(path, target))];
}

function draftEasesACheck(topic: GoalFolder): boolean {
  const { saved, lineage } = topic;
  const base = saved && baseOfDraft(lineage, saved);
  const before = base === undefined ? undefined : contentOf(topic, base);
  return !!saved && !!before && checkChangesOf(before, saved).some(({ eased }) => eased);
}

/** Reads all that the rules will ask of a topic. Only an easing needs the code's fingerprint, so nothing else waits for one. */
async function loadForRules(workspace: Workspace, folder: string): Promise<void> {
  const topic = await loadTopic(workspace, folder);
  await topic.derive('loaded for rules', async () => {
    keepCurrentVersion(topic);
    await findingsIn(topic)?.loadForRules();
    if (draftEasesACheck(topic)) await loadTopicWithEvidence(workspace, folder);
  });
}

export async function checkFiles(
  workspace: Workspace,
  targets: readonly string[],
  {
    since,
    onProgress,
    passOver,
  }: RunControls & { since?: string | undefined; passOver?: (path: string) => boolean } = {},
): Promise<CheckedFiles> {
  const paths = new Set<string>();
  const named = new Set(targets);
  const files = new Map<string, CheckedFile>();
  for (const target of targets) {
    const stats = workspace.host.statOf(target);
    if (!stats && since === undefined) throw new Refusal(`${target} does not exist.`);
    for (const path of stats?.isDirectory() ? await pathsBelow(workspace, target, files) : [target]) {
      paths.add(path);
    }
  }
  for (const path of paths) {
    if (path.endsWith('goal.json') && isTopic(workspace, dirname(path))) {
      workspace.seenTopics.add(dirname(path));
    }
  }
  const result: CheckedFiles = { files: [], checked: 0, skipped: [], unchecked: [] };
  let done = 0;
  for (const path of paths) {
    onProgress?.('Checking', done++, paths.size);
    const document = passOver?.(path) ? undefined : documentOrAbsence(workspace, path);
    const kind = document && recognise(workspace, path, document, named.has(path));
    if (document && !kind && named.has(path)) result.skipped.push(path);
    if (!document || !kind) continue;
    const folder = topicAround(workspace, path)?.folder;
    if (folder !== undefined) await loadForRules(workspace, folder);
    const { needs, ...file } = checkDocument(workspace, path, document, kind);
    for (const other of needs) paths.add(other);
    result.checked++;
    if (kind === 'goal' || kind === 'plan' || file.diagnostics.length > 0) files.set(path, file);
  }
  if (since !== undefined) {
    for (const target of targets) {
      result.unchecked.push(...(await addHistoryViolations(workspace, files, target, since)));
    }
  }
  return { ...result, files: [...files.values()] };
}
