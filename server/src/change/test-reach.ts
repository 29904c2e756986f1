// Which tests a test file can act on: its own, those in the same process, and those of the files that import it.
import type { ClaimedTests } from './comparison';
import type { Contents } from './contents';
import type { Stage } from './fixes';
import { withContent } from './pinned';
import { findReferrers, imports } from './references';
import { RUNNERS } from './runners/all';

export type ActsOn = (file: string, testFile: string) => boolean;

function programOf(file: string): string {
  return RUNNERS.map((runner) => runner.programOf?.(file)).find((each) => each !== undefined) ?? file;
}

/** The changed test files as they are now, and the claimed ones as they were. */
async function readTestFiles(
  contents: Contents,
  { trees }: Stage,
  claims: readonly ClaimedTests[],
): Promise<[path: string, text: string][]> {
  const texts: [string, string][] = [];
  for (const path of trees.changedFiles) texts.push([path, await contents.textIn(trees.now, path)]);
  for (const { tests, files, namedFiles } of claims.filter(({ isLanded }) => !isLanded)) {
    const own = namedFiles.filter((path) => tests.some(({ file }) => file === path));
    for (const [path, entry] of withContent(files).filter(([each]) => own.includes(each))) {
      texts.push([path, (await contents.read(path, entry)).toString()]);
    }
  }
  return texts;
}

/** It answers for the test files that differ from the base's, or that a claim pins. */
export async function findReach(
  contents: Contents,
  stage: Stage,
  claims: readonly ClaimedTests[],
): Promise<ActsOn> {
  const { trees, observed } = stage;
  if (observed.now.sharesProcess) return () => true;

  const texts = await readTestFiles(contents, stage, claims);
  const pinned = claims.flatMap(({ files }) => Object.keys(files));
  const selfContained = new Set<string>();
  for (const file of new Set([...trees.changedFiles, ...pinned])) {
    const isHelper =
      !observed.now.hasNamedTestIn(file) ||
      texts.some(([from, text]) => from !== file && imports(text, from, file)) ||
      (await findReferrers(contents, trees.start, file)).size > 0;
    if (!isHelper) selfContained.add(file);
  }
  return (file, testFile) =>
    testFile === '' || !selfContained.has(file) || programOf(file) === programOf(testFile);
}
