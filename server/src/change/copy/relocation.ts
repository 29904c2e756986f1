// Where each copied folder lies in the copy, and how a path to one is made to lead there. The copy repeats each
// folder's whole path below its own root, so relative paths between them need no change.
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { FileTree, Leaf, Rewriter } from '../../base/host/host';
import { sha256 } from '../../base/json/canonical';
import { isWithin } from '../../base/store/paths';
import { isText } from '../pinned';

/** What installers and people write a project's own path into. */
const NAMES_ITS_PLACE =
  /(?:^|[\\/])(?:\.env[^\\/]*|(?:\.bin|bin|Scripts)[\\/][^\\/]+|pyvenv\.cfg|__editable__[^\\/]*|direct_url\.json)$|\.(?:pth|egg-link|env)$/;

export function numberOfHex(digest: string): number {
  return Number.parseInt(digest.slice(0, 13), 16);
}

export function segmentsOf(path: string): string[] {
  return path
    .replace(/^(\w):/, '$1')
    .split(sep)
    .filter(Boolean);
}

/** Puts a file or folder at its path in a tree of one's own. */
export function addToTree(tree: FileTree, segments: readonly string[], node: FileTree | Leaf): void {
  let folder = tree;
  for (const name of segments.slice(0, -1)) {
    const inner = folder.get(name);
    const next = inner instanceof Map ? inner : (new Map() as FileTree);
    folder.set(name, next);
    folder = next;
  }
  folder.set(segments.at(-1) ?? '', node);
}

/** Changes neither. Where both have a file, it is the upper one's. */
export function overlayTrees(lower: FileTree, upper: FileTree): FileTree {
  const merged = new Map(lower);
  for (const [name, node] of upper) {
    const below = lower.get(name);
    merged.set(name, below instanceof Map && node instanceof Map ? overlayTrees(below, node) : node);
  }
  return merged;
}

/** On Windows, a path is also written with forward slashes, and with each backslash doubled. */
function spellingsOf(path: string): string[] {
  return [path, path.replaceAll(sep, '/'), path.replaceAll('\\', '\\\\')];
}

export class Relocation implements Rewriter {
  readonly revision: number;
  readonly #bySpelling = new Map<string, string>();
  readonly #spellings: Buffer[];
  readonly #pattern: RegExp;
  /** A path such as /app is also an everyday string in source code. */
  readonly #isDistinct: boolean;

  /** `folders` has the real path of each, by each path that it is known under. */
  constructor(
    private readonly root: string,
    private readonly folders: ReadonlyMap<string, string>,
  ) {
    this.revision = numberOfHex(sha256(JSON.stringify([root, ...folders])));
    for (const [known, real] of folders) {
      const moved = spellingsOf(this.pathOf(real));
      for (const [at, spelling] of spellingsOf(known).entries()) {
        this.#bySpelling.set(spelling, moved[at] ?? '');
      }
    }
    const spellings = [...this.#bySpelling.keys()].sort((a, b) => b.length - a.length);
    const any = spellings.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
    this.#spellings = spellings.map((each) => Buffer.from(each));
    this.#pattern = new RegExp(`(?<![\\p{L}\\p{N}_.])(?:${any})(?![\\p{L}\\p{N}_.-])`, 'gu');
    this.#isDistinct = [...folders.keys()].every((folder) => segmentsOf(folder).length > 1);
  }

  /** Of a real path. */
  pathOf(path: string): string {
    return join(this.root, ...segmentsOf(path));
  }

  readonly rewrite = (text: string): string =>
    text.replace(this.#pattern, (spelling) => this.#bySpelling.get(spelling) ?? spelling);

  rewriteFile(path: string, bytes: Buffer): Buffer {
    const mayNameOne = this.#spellings.some((spelling) => bytes.includes(spelling)) && isText(bytes);
    // The copy's repository borrows the user's objects by their path.
    const isRewritten =
      mayNameOne && (this.#isDistinct || NAMES_ITS_PLACE.test(path)) && basename(path) !== 'alternates';
    return isRewritten ? Buffer.from(this.rewrite(bytes.toString())) : bytes;
  }

  /** A link to something that was not copied leads where it did. */
  rewriteLink(path: string, target: string): string {
    const holder = [...this.folders.values()].find((real) => isWithin(path, this.pathOf(real))) ?? this.root;
    const original = join(holder, relative(this.pathOf(holder), path));
    const destination = resolve(dirname(original), target);
    const [known, real] = [...this.folders].find(([folder]) => isWithin(destination, folder)) ?? [];
    if (known === undefined || real === undefined) return destination;
    const staysRelative = known === real && !isAbsolute(target);
    return staysRelative ? target : this.pathOf(join(real, relative(known, destination)));
  }
}
