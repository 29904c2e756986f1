// Whether a client's own settings switch our hooks off.

import { parse } from 'jsonc-parser';
import { configsFolder } from '../../base/host/hook-io';
import { objectOf } from '../../base/json/values';
import { workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import type { Adapter } from './adapter';
import { hookLineFor } from './installed-program';
import { homeOf } from './settings';

async function readSettings(path: string, text: string): Promise<unknown> {
  return path.endsWith('.toml') ? (await import('smol-toml')).parse(text) : parse(text);
}

/** Says which file does, or which cannot be read. */
export async function findHooksOff(workspace: Workspace, agent: Adapter): Promise<string | undefined> {
  const { host, cwd } = workspace;
  const places = {
    home: homeOf(host, agent),
    project: workTreeOf(workspace, cwd) ?? cwd,
    configs: configsFolder(),
  };
  for (const path of agent.switchFiles(places)) {
    const text = workspace.readFromDisk(path)?.text;
    if (!text?.trim()) continue;

    const settings = await readSettings(path, text).catch(() => undefined);
    if (settings === undefined) return `${path} cannot be read`;
    const isOff = agent.hasHooksOff(objectOf(settings), hookLineFor(host, agent));
    if (isOff !== undefined) return isOff ? `${path} turns its hooks off` : undefined;
  }
  return undefined;
}
