// The engine in this process, with a new workspace for each call, as each run of the command has.
import { rmSync } from 'node:fs';
import { readGoal } from '../../server/src/goal/goal';
import { NODE_HOST } from '../../server/src/base/host/host';
import { JsonDocument } from '../../server/src/base/json/document';
import { run } from '../../server/src/engine/run';
import { checkFiles } from '../../server/src/engine/lint-files';
import { Workspace } from '../../server/src/base/store/workspace';
import { harness, json, NOW } from './documents.mjs';
import { Folder } from './folder.mjs';

export const idOf = (content) =>
  readGoal(new JsonDocument(typeof content === 'string' ? content : json(content)))?.id;

export const newWorkspace = ({ now = NOW, ...options } = {}) =>
  new Workspace({ clock: () => Date.parse(now), ...options });

export async function codesIn(folder, path = '.', workspace = newWorkspace()) {
  const { files } = await checkFiles(workspace, [folder.path(path)]);
  return files.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));
}

/** The harness of documents.mjs, with operations on its topic. */
export class TestTopic extends Folder {
  constructor(more = {}, options = {}) {
    super(harness(more));
    this.options = options;
  }

  done = (name, args = {}, options = {}) =>
    run(
      this.workspace ?? newWorkspace(this.options),
      name,
      { topic: this.path('reports/t'), ...args },
      options,
    );
  run = async (...args) => (await this.done(...args)).result;
  reshape = (args) => this.run('reshape', { rationale: 'Because.', ...args });
  /** As on another machine. */
  forgetKeptCopies = () => rmSync(NODE_HOST.stateFolder(), { recursive: true, force: true });
  versions = async () => (await this.run('log')).versions.map(({ version }) => version);
}

export const GOAL = 'reports/t/goal.json';
export const snapshotPath = (version) => `reports/t/goals/goal-${version}.json`;
export const membersPath = (version) => `reports/t/goals/goal-${version}.members.json`;
export const LOG = 'reports/t/goals/lineage.jsonl';
