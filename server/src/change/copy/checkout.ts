// Has git write the files of one repository, the project or a submodule, into the copy. It does so with the user's own
// settings, so that line ends and filters are as in a checkout. The index and any new objects are the copy's.
import { join } from 'node:path';
import type { FileTree } from '../../base/host/host';
import { sha256 } from '../../base/json/canonical';
import { commonGitFolderOf, gitLine, ownGitFolderOf } from '../../base/store/repository';
import { Refusal } from '../../protocol/refusal';
import { filesOfCode, LINK, listCommit, quoteForGit } from '../code-listing';
import { Contents } from '../contents';
import { idIn, modeIn } from '../pinned';
import { addToTree, numberOfHex } from './relocation';

/** What a test that asks git in the copy would miss. */
const SETTINGS = '^(filter\\.|user\\.|core\\.(autocrlf|eol|sparsecheckout)$)';
const LONGEST_CHECKOUT_MS = 30 * 60_000;

function copyFailureOf(failure: string): Error {
  const isFull = /No space left on device|Disk quota exceeded|unable to write/.test(failure);
  return isFull
    ? Object.assign(new Error(failure), { code: 'ENOSPC' })
    : new Refusal(`the copy could not be made: ${failure}`);
}

export interface CheckoutOptions {
  contents: Contents;
  /** Of its paths, from the top of the project: empty, or ending in a slash. */
  prefix: string;
  /** A folder of its own, which does not yet exist. */
  scratch: string;
  signal: AbortSignal | undefined;
}

export class Checkout {
  readonly #repository: string;
  readonly #gitFolder: string;
  /** Where today's code differs from HEAD. Undefined where there is no commit. */
  #uncommitted: Set<string> | undefined;
  /** What a sparse checkout leaves out, the copy leaves out too. */
  #absent = new Set<string>();
  /** Differs whenever the user's settings might give a file another form. */
  #settings = '';
  readonly #stored = new Set<string>();

  constructor(private readonly options: CheckoutOptions) {
    this.#repository = join(options.contents.top, options.prefix);
    this.#gitFolder = join(options.scratch, '.git');
  }

  async #git(folder: string, args: string[], input = '', env: NodeJS.ProcessEnv = {}): Promise<string> {
    const { contents, signal } = this.options;
    const answer = await contents.workspace.host.git(folder, args, input, {
      env,
      signal,
      timeoutMs: LONGEST_CHECKOUT_MS,
    });
    const failure = answer.failure ? answer.message : answer.warning;
    if (failure !== undefined) throw copyFailureOf(failure);
    return answer.output?.toString() ?? '';
  }

  /** In the user's repository, which it only reads. */
  #gitWithUserSettings(workTree: string, args: string[], input: string): Promise<string> {
    const { workspace } = this.options.contents;
    const place = ['--git-dir', ownGitFolderOf(workspace, this.#repository), '--work-tree', workTree];
    return this.#git(
      workTree,
      [...place, '-c', 'core.sparseCheckout=false', '-c', 'core.longpaths=true', ...args],
      input,
      {
        GIT_INDEX_FILE: join(this.#gitFolder, 'index'),
        GIT_OBJECT_DIRECTORY: join(this.#gitFolder, 'objects'),
      },
    );
  }

  /** Some tests ask git where they are. Their repository borrows the user's objects, and has no way back to it. */
  async #clone(): Promise<void> {
    const { contents, scratch } = this.options;
    const { workspace } = contents;
    const { host } = workspace;
    const listed = (await gitLine(host, this.#repository, 'config', '-z', '--get-regexp', SETTINGS)) ?? '';
    const settings = listed
      .split('\0')
      .filter(Boolean)
      .map((record) => record.replace('\n', '='));
    const flags = ['--quiet', '--shared', '--no-checkout', '--template=', '--origin=origin'];
    const given = [...settings, 'core.sparseCheckout=false', 'core.splitIndex=false'].map(
      (each) => `--config=${each}`,
    );
    await this.#git(this.#repository, ['clone', ...flags, ...given, '--', this.#repository, scratch]);
    await this.#git(scratch, ['config', 'remote.origin.url', 'nowhere']);

    const info = ['attributes', 'exclude'].map((name) => {
      const text =
        workspace.readFromDisk(join(commonGitFolderOf(workspace, this.#repository), 'info', name))?.text ??
        '';
      host.save(join(this.#gitFolder, 'info', name), text);
      return text;
    });
    this.#settings = [listed, ...info].join('\0');
    if (!settings.includes('core.sparsecheckout=true')) return;

    const entries = await this.#git(this.#repository, ['ls-files', '-z', '-t']);
    const skipped = entries
      .split('\0')
      .filter((entry) => entry.startsWith('S '))
      .map((entry) => entry.slice('S '.length));
    this.#absent = new Set(skipped.filter((path) => !host.statOf(join(this.#repository, path))));
  }

  async open(): Promise<void> {
    const { contents, prefix } = this.options;
    const listHead = async (): Promise<void> => {
      const head = filesOfCode(await listCommit(contents.workspace, this.#repository, 'HEAD'));
      this.#uncommitted = new Set();
      contents.now.forEach((entry, path) => {
        if (path.startsWith(prefix) && head.get(path.slice(prefix.length)) !== entry) {
          this.#uncommitted?.add(path);
        }
      });
    };
    // A repository with no commit has no HEAD to list, and then every file is stored.
    const [cloned] = await Promise.allSettled([this.#clone(), listHead()]);
    if (cloned.status === 'rejected') throw cloned.reason;
  }

  /** Today's files pass through git as the old ones do. Otherwise a line end could tell the two apart. */
  async #storeFromWorkTree(files: readonly [string, string][]): Promise<void> {
    const input = files.map(([path]) => `${quoteForGit(path)}\n`).join('');
    const ids = (
      await this.#gitWithUserSettings(this.#repository, ['hash-object', '-w', '--stdin-paths'], input)
    ).split('\n');
    const [changed] = files.find(([, entry], at) => ids[at] !== idIn(entry)) ?? [];
    if (changed !== undefined) {
      throw new Refusal(
        `the code changed while it ran: ${this.options.prefix}${changed}. If the tests write that, have git ignore it`,
      );
    }
  }

  async #storeFromContents(files: readonly [string, string][]): Promise<void> {
    const { contents, prefix, scratch } = this.options;
    await contents.load(files.map(([path, entry]) => [prefix + path, entry]));
    for (const [path, entry] of files) {
      contents.workspace.host.save(join(scratch, idIn(entry)), await contents.read(prefix + path, entry));
    }
    const input = files.map(([, entry]) => `${idIn(entry)}\n`).join('');
    await this.#git(scratch, ['hash-object', '-w', '--no-filters', '--stdin-paths'], input);
  }

  /** Gives the copy's repository whatever content of these files it lacks. */
  async #store(files: readonly [string, string][]): Promise<void> {
    const { contents, prefix, scratch } = this.options;
    const isCommitted = (path: string, entry: string): boolean =>
      contents.now.get(path) === entry && this.#uncommitted?.has(path) === false;
    const doubtful = files.filter(
      ([path, entry]) => !isCommitted(prefix + path, entry) && !this.#stored.has(entry),
    );
    if (doubtful.length === 0) return;

    const input = doubtful.map(([, entry]) => `${idIn(entry)}\n`).join('');
    const answers = (await this.#git(scratch, ['cat-file', '--batch-check'], input)).split('\n');
    const lacking = doubtful.filter((_file, at) => answers[at]?.endsWith(' missing'));
    const isInWorkTree = ([path, entry]: [string, string]): boolean =>
      modeIn(entry) !== LINK && contents.isOnDisk(prefix + path, entry);
    if (lacking.some(isInWorkTree)) await this.#storeFromWorkTree(lacking.filter(isInWorkTree));
    if (!lacking.every(isInWorkTree)) {
      await this.#storeFromContents(lacking.filter((file) => !isInWorkTree(file)));
    }
    for (const [, entry] of doubtful) this.#stored.add(entry);
  }

  /** Makes some files the index. Returns what the copy's folder for this repository must then hold. */
  async stage(all: readonly [path: string, entry: string][]): Promise<FileTree> {
    const { contents, scratch } = this.options;
    const { host } = contents.workspace;
    const files = all.filter(([path]) => !this.#absent.has(path));
    await this.#store(files);
    host.removeTree(join(this.#gitFolder, 'index'));
    const records = files.map(([path, entry]) => `${entry}\t${path}\0`).join('');
    await this.#git(scratch, ['update-index', '-z', '--add', '--index-info'], records);

    const attributes = files.filter(([path]) => path.endsWith('.gitattributes'));
    const form = numberOfHex(sha256(JSON.stringify([this.#settings, attributes])));
    const tree: FileTree = new Map();
    for (const [path, entry] of files) {
      const revision = host.hashNumbers(numberOfHex(idIn(entry)), Number(modeIn(entry)), form, 0);
      addToTree(tree, path.split('/'), { kind: 'external', revision });
    }
    const { node } = await host.scanTree(this.#gitFolder, { skips: () => false });
    return node ? tree.set('.git', node) : tree;
  }

  /** Writes some of the files that were last staged. */
  async write(workTree: string, paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.#gitWithUserSettings(
      workTree,
      ['checkout-index', '--force', '-z', '--stdin'],
      `${paths.join('\0')}\0`,
    );
  }
}
