// A shared repository and its clones, with a suite that runs in milliseconds.
import { Folder } from './folder.mjs';
import { asStranger } from './task.mjs';

/** Each line of a test file is a name, and the value that the source file of that name must have. */
const RUNNER = `code=0
{
  echo '<testsuite>'
  for file in test/*.txt; do
    while read -r name wanted; do
      case $name in '#' | '') continue ;; esac
      value=; [ -f "src/$name" ] && read -r value <"src/$name"
      result=; [ "$value" = "$wanted" ] || result='<failure message="wrong"/>'
      [ "$wanted" = skip ] && result='<skipped/>'
      case $result in '<failure'*) code=1 ;; esac
      echo "<testcase file=\\"$file\\" name=\\"$name\\">$result</testcase>"
    done <"$file"
  done
  echo '</testsuite>'
} >report.xml
exit $code
`;

export const CORE = 'test/core.txt';
const GAP = '\n#\n#\n#\n';

export class Clone extends Folder {
  static of(origin) {
    const clone = new Clone();
    clone.git('clone', '-q', origin.root, '.');
    return clone;
  }

  save(message = 'Save') {
    this.git('add', '-A');
    this.git('commit', '--allow-empty', '-qm', message);
  }

  setSource = (name, value) => this.write({ [`src/${name}`]: `${value}\n` });

  /** In a file of its own, or at the end of one. */
  addTest(name, file = `test/${name}.txt`) {
    this.write({ [file]: `${this.has(file) ? this.read(file) : ''}${name} 1\n` });
  }

  addFeature(name, file) {
    this.setSource(name, 1);
    this.addTest(name, file);
  }

  /** Changes what the code does, and its test with it. */
  change(name, value) {
    this.setSource(name, value);
    this.edit(CORE, new RegExp(`^${name} .*`, 'm'), `${name} ${value}`);
  }

  async succeed(...args) {
    const ran = await this.goalpost(...args);
    if (ran.code !== 0) throw new Error(`${args[0]} exited ${ran.code}: ${ran.out}${ran.err}`);
    return ran;
  }

  async answer(...args) {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    const ran = await this.goalpost(...args, '--format', 'json', options);
    if (!ran.out) throw new Error(`${args[0]} exited ${ran.code}: ${ran.err}`);
    return ran.json();
  }
}

export class Team {
  origin = new Folder();

  /** `files` go into the first commit. */
  constructor(files = {}) {
    this.origin.git('init', '-q', '--bare', '-b', 'main');
    this.colleague = Clone.of(this.origin);
    this.colleague.git('checkout', '-qB', 'main');
    this.colleague.write({
      '.gitignore': 'report.xml\n',
      'goalpost.config.json': { tests: { command: 'sh run.sh', report: 'report.xml' } },
      'run.sh': RUNNER,
      [CORE]: ['a 1', 'b 1', 'c 1'].join(GAP) + GAP,
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`src/${name}`, '1\n'])),
      ...files,
    });
    this.colleague.save();
    this.colleague.git('push', '-qu', 'origin', 'main');
    this.mine = Clone.of(this.origin);
  }

  /** A colleague's commit reaches main. */
  moveMain(change) {
    this.colleague.git('pull', '-q', '--ff-only');
    change(this.colleague);
    this.colleague.save("A colleague's");
    this.colleague.git('push', '-q');
  }

  /** What CI checks out for a pull request. It has none of the commits that were rebased away. */
  checkOut(from, isMerged = true) {
    from.git('push', '-qf', 'origin', 'HEAD:refs/heads/request');
    const clone = new Clone();
    clone.git('clone', '-q', '--no-local', this.origin.root, '.');
    clone.git('checkout', '-q', '--detach', isMerged ? 'origin/main' : 'origin/request');
    if (isMerged) clone.git('merge', '-q', '--no-ff', '-m', 'Merge', 'origin/request');
    return clone;
  }

  gate(from, ...flags) {
    from.save();
    return this.checkOut(from).goalpost(
      'review',
      '--since',
      'origin/main',
      '--strict',
      '--run',
      ...flags,
      asStranger(),
    );
  }
}

/** A team, with one of them on a new branch. */
export function onBranch(files) {
  const team = new Team(files);
  team.mine.git('checkout', '-qb', 'work');
  return { team, mine: team.mine };
}
