// Finds a project's config files, and reads goalpost.config.json.
import { dirname, isAbsolute } from 'node:path';
import type { Settings } from '../../protocol/protocol';
import { validators } from '../json/validators';
import type { Reader } from './files';
import { CONFIG_NAME, SETTINGS_NAME } from './layout';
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
