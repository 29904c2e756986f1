// A file is ours by its keys, or by a place that something else confirms. Never by its name alone.
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { isHarnessConfig, kindByKeys, topLevelKeys, type MarkedKind } from '../../protocol/recognition';
import type { JsonDocument } from '../json/document';
import { asDocument, type Reader } from './files';
import {
  CONFIG_NAME,
  isFindingName,
  isPlanFolder,
  MISSION_NAME,
  POLICY_NAME,
  recordNamed,
  SET_ASIDE_FOLDERS,
  SETTINGS_NAME,
  TEAM_NAME,
  type Kind,
} from './layout';
import { ancestors } from './paths';
import { compilePatterns } from './patterns';
import type { Workspace } from './workspace';

/** UTF-16 has a NUL beside each letter of a key. */
const markedKind = ({ recognisableText: glimpse }: JsonDocument): MarkedKind | undefined =>
  kindByKeys(glimpse.replaceAll('\0', ''));

/** It has nothing in it that could show it to be another program's. */
function isBlank({ recognisableText: glimpse }: JsonDocument): boolean {
  return /^[\s[\]{}\0]*$/.test(glimpse);
}

function keysAmong({ recognisableText: text }: JsonDocument, wanted: string[]): number {
  const keys = topLevelKeys(text);
  return wanted.filter((key) => keys.has(key)).length;
}

export const isPolicy: Reader<boolean> = (document) =>
  isBlank(document) ||
  keysAmong(document, ['planner_specialist', 'templates', 'max_replans', 'max_work_items_per_plan']) > 0;

function matchesAny(path: string, patterns: readonly string[] = []): boolean {
  const anchored = patterns
    .filter(Boolean)
    .map((pattern) => (pattern.startsWith('/') ? pattern : `**/${pattern}`));
  return anchored.some((pattern) => compilePatterns([pattern])(path.replaceAll(sep, '/')));
}

function kindBySetting({ choices: { settings } }: Workspace, path: string): Kind | undefined {
  if (matchesAny(path, settings.files?.goals)) return 'goal';
  return matchesAny(path, settings.files?.plans) ? 'plan' : undefined;
}

function isTopicPlace(workspace: Workspace, folder: string): boolean {
  const { files } = workspace;
  return workspace.derive(
    `topic place ${folder}`,
    () => {
      const underHarness =
        basename(dirname(folder)) === 'reports' &&
        files.exists(join(folder, 'goal.json')) &&
        files.nearest(folder, CONFIG_NAME) !== undefined;
      return underHarness || files.list(join(folder, 'goals')).some(recordNamed);
    },
    folder,
  );
}

export function isTopic(workspace: Workspace, folder: string): boolean {
  return workspace.derive(
    `is topic ${folder}`,
    () => {
      const goal = join(folder, 'goal.json');
      const saved = workspace.files.readSaved(goal, markedKind);
      return (
        saved === 'goal' ||
        isTopicPlace(workspace, folder) ||
        (workspace.files.exists(goal) && kindBySetting(workspace, goal) === 'goal')
      );
    },
    folder,
  );
}

export function topicFolderAbove(workspace: Workspace, folder: string): string | undefined {
  return workspace.derive(`topic above ${folder}`, () =>
    ancestors(folder).find((above) => isTopic(workspace, above)),
  );
}

/** Both names are common, so a policy beside them, or each other's keys, must confirm them. */
function isGovernorSet({ files }: Workspace, folder: string): boolean {
  const has = (name: string, ...keys: string[]): boolean =>
    keys.every((key) => files.read(join(folder, name), asDocument)?.recognisableText.includes(`"${key}"`));
  return (
    files.read(join(folder, POLICY_NAME), isPolicy) === true ||
    (has(MISSION_NAME, 'objective', 'acceptance') && has(TEAM_NAME, 'instructions'))
  );
}

function kindByName(path: string): Kind | undefined {
  const name = basename(path);
  if (name === 'goal.json') return 'goal';
  return /^(?:.*[._-])?(?:plan|proposal)\.json$/.test(name) ? 'plan' : undefined;
}

function isOurHarnessConfig({ files }: Workspace, folder: string, document: JsonDocument): boolean {
  const reports = join(folder, 'reports');
  return (
    isHarnessConfig(document.text) ||
    files.list(reports).some((topic) => files.exists(join(reports, topic, 'goal.json')))
  );
}

function isFindingPlace(workspace: Workspace, path: string): boolean {
  const folder = dirname(path);
  return (
    ['findings', ...SET_ASIDE_FOLDERS].includes(basename(folder)) &&
    isFindingName(basename(path)) &&
    isTopic(workspace, dirname(folder))
  );
}

function isDraftBesidePolicy({ files }: Workspace, path: string, document: JsonDocument): boolean {
  if (kindByName(path) !== 'plan') return false;
  const couldBePlan = isBlank(document) || keysAmong(document, ['decision', 'rationale', 'work']) >= 2;
  return couldBePlan && files.nearest(dirname(path), POLICY_NAME) !== undefined;
}

function kindByPlace(workspace: Workspace, path: string, document: JsonDocument): Kind | undefined {
  const name = basename(path);
  const folder = dirname(path);
  if (name === SETTINGS_NAME) return 'settings';
  if (name === CONFIG_NAME) return isOurHarnessConfig(workspace, folder, document) ? 'config' : undefined;
  if (name === POLICY_NAME) return !isBlank(document) && isPolicy(document, path) ? 'policy' : undefined;
  if (name === MISSION_NAME) return isGovernorSet(workspace, folder) ? 'mission' : undefined;
  if (name === TEAM_NAME) return isGovernorSet(workspace, folder) ? 'team' : undefined;

  if (name === 'goal.json' && isTopicPlace(workspace, folder)) return 'goal';
  if (name === 'proposal.json' && isPlanFolder(folder)) return 'plan';
  if (basename(folder) === 'proofs' && name.startsWith('proof-gv-')) return 'receipt';
  if (basename(folder) === 'goals' && recordNamed(name)) return recordNamed(name)?.kind;
  if (isFindingPlace(workspace, path)) return 'finding';
  return isDraftBesidePolicy(workspace, path, document) ? 'plan' : undefined;
}

/** A finding that is still being written, or a report's claims, which only their name tells from a finding. */
function isPassedOver(path: string): boolean {
  const isInFindings = basename(dirname(path)) === 'findings';
  return isInFindings ? basename(path).startsWith('.') : /^report-finding\b/.test(basename(path));
}

/** `named` says that the user asked for this very file, which lets its name decide if nothing in it can. */
export function recognise(
  workspace: Workspace,
  key: string,
  document: JsonDocument,
  named = false,
): Kind | undefined {
  if (!isAbsolute(key)) return kindByKeys(document.text);
  if (isPassedOver(key)) return undefined;

  const kind = kindByPlace(workspace, key, document) ?? kindBySetting(workspace, key) ?? markedKind(document);
  if (kind) return kind;

  const isInAnotherEncoding = named && document.faults.length > 0 && document.recognisableText.includes('\0');
  const showsNothing = (named || document.isUndecoded) && isBlank(document);
  return isInAnotherEncoding || showsNothing ? kindByName(key) : undefined;
}

/** Whether a file that was ours a keystroke ago is being retyped, rather than replaced by something else. */
export function isHalfTyped(document: JsonDocument): boolean {
  const ourKeys = [
    'goal_statement',
    'completion_condition',
    'dimensions',
    'decision',
    'rationale',
    'work',
    '@id',
    'templates',
    'planner_specialist',
  ];
  return document.faults.length > 0 || isBlank(document) || keysAmong(document, ourKeys) > 0;
}
