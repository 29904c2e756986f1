// Finds a project's config files, and reads goalpost.config.json.
import { dirname, isAbsolute, join } from 'node:path';
import type { Settings } from '../../protocol/protocol';
import { Refusal } from '../../protocol/refusal';
import { validators } from '../json/validators';
import { isObject, objectOf } from '../json/values';
import type { Reader } from './files';
import { CONFIG_NAME, SETTINGS_NAME } from './layout';
import { ancestors, isWithin } from './paths';
import type { Workspace } from './workspace';

type Severities = NonNullable<Settings['rules']>;

const readSeverities: Reader<Severities | undefined> = ({ value }) =>
  validators.settings(value) ? (value as Settings).rules : undefined;

export function settingsPath(workspace: Workspace, key: string): string | undefined {
  return isAbsolute(key) ? workspace.files.nearest(dirname(key), SETTINGS_NAME) : undefined;
}

/** What is committed wins over an editor's setting, so that the editor and CI agree. */
export function severitiesFor(workspace: Workspace, key: string): Severities {
  return workspace.derive(`severities ${dirname(key)}`, () => {
    const path = settingsPath(workspace, key);
    return {
      ...workspace.choices.settings.rules,
      ...(path === undefined ? {} : workspace.files.read(path, readSeverities)),
    };
  });
}

/** The config of the research harness at or above a folder. */
export function harnessConfigPath({ files }: Workspace, folder: string): string | undefined {
  return files.nearest(folder, CONFIG_NAME);
}

/** What a project says once, for every task and review. */
export interface ProjectSettings {
  target?: string;
  tests?: { command?: string; report?: string; files?: string[]; knownFailures?: string[] };
}

/** The nearest config within the repository. One that is not valid is refused: to pass over it would run other tests. */
export function projectSettingsIn(
  workspace: Workspace,
  top: string,
  folder = top,
): ProjectSettings & { folder: string } {
  for (const above of ancestors(folder).filter((each) => isWithin(each, top))) {
    const path = join(above, SETTINGS_NAME);
    const document = workspace.readFromDisk(path);
    if (!document) continue;

    const { target, tests } = objectOf(document.value);
    if (!isObject(document.value) || !validators.settings({ target, tests })) {
      throw new Refusal(`${path} is not valid. \`goalpost lint\` says why`);
    }
    if (tests !== undefined || above === top) {
      return { ...(document.value as ProjectSettings), folder: above };
    }
  }
  return { folder: top };
}
