// A small repository with one goal, whose one check is `sh test.sh`.
import { run } from '../../server/src/engine/run';
import { newWorkspace } from './engine.mjs';
import { Folder } from './folder.mjs';

export const PASSING = 'exit 0\n';
export const FAILING = 'exit 1\n';

export class Project extends Folder {
  /** Made and committed, as the README has it. */
  static async create(files = {}, { goal = 'goal', commands = ['sh test.sh'] } = {}) {
    const project = new Project({ 'test.sh': PASSING, ...files });
    project.goal = goal;
    project.git('init', '-q');
    await project.goalpost('init', goal, ...commands.flatMap((command) => ['--command', command]));
    project.commit();
    return project;
  }

  /** The same, with a receipt that is committed too. */
  static async proved(...args) {
    const project = await Project.create(...args);
    await project.run('prove', { run: true });
    project.commit();
    return project;
  }

  done = (name, args = {}, options = {}) =>
    run(
      newWorkspace({ cwd: this.root, ...this.options }),
      name,
      { topic: this.path(this.goal), ...args },
      options,
    );
  run = async (...args) => (await this.done(...args)).result;
  summary = async () => (await this.run('topics')).topics.find(({ topic }) => topic === this.path(this.goal));
  verdict = async () => (await this.summary()).verdict;
  receipts = () => Object.keys(this.contents()).filter((name) => name.includes('proofs/'));
}
