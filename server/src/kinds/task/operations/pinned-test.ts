/** The test that a file is shown for. Without it, the file is as the task began with it. */
import { isUtf8 } from 'node:buffer';
import { planWrite } from '../../../base/write/changes';
import { copyToKeep } from '../../../base/write/discarded';
import { blendFiles, hasTestsWithin, isManifest } from '../../../change/mixed-files';
import { pinnedContentOf } from '../../../change/pinned-text';
import { putTestsBack } from '../../../change/put-back';
import { matcherFor } from '../../../change/test-files';
import type { Outcome } from '../../../core/operation';
import { aList, type Arguments, aText, optional } from '../../../core/parameters';
import type { GoalFolder } from '../../../goal/goal-folder';
import { topicOperation } from '../../../goal/operation';
import { Refusal } from '../../../protocol/refusal';
import { type TestId, testInWords } from '../../../protocol/tests';
import { listed } from '../../../protocol/text';
import { findRecordOf, type TestsRecord } from '../pin-records';
import { requireFileIn, requireTaskNow } from '../review';

const TEST = {
  file: aText('the file, from the top of the repository'),
  testFile: optional(aText("the test's own file, where that is another")),
  names: optional(aList("the tests' names")),
};

/** A test in another file is explained by that file's own edit, if it had one. */
function testsRestingOn(file: string, { tests, files }: TestsRecord): TestId[] {
  return tests.filter((each) => each.file === file || !Object.hasOwn(files, each.file));
}

/** `later` are the tests that were pinned since, with an edit that putting this file back could undo. */
async function heldContent(
  topic: GoalFolder,
  { file, testFile = file, names: [name] = [] }: Arguments<typeof TEST>,
): Promise<{ path: string; content: Buffer | undefined; later: TestId[] }> {
  const { goal, task, top } = requireTaskNow(topic);
  const path = requireFileIn(top, file);
  const { held, later } = findRecordOf(
    topic,
    goal,
    name === undefined ? undefined : { file: testFile, name },
  );
  const content = await pinnedContentOf(
    { workspace: topic.workspace, top, task: topic.folder },
    task,
    file,
    held,
  );
  const withEdit = later.filter(
    ({ files }) => Object.hasOwn(files, file) && files[file] !== held?.files[file],
  );
  return { path, content, later: withEdit.flatMap((record) => testsRestingOn(file, record)) };
}

export const pinnedText = topicOperation({
  summary: 'a test file as the task holds it',
  scope: 'reads topic',
  parameters: TEST,
  async prepare(topic, args): Promise<Outcome<{ path: string; text: string }>> {
    const { path, content } = await heldContent(topic, args);
    return { result: { path, text: content?.toString() ?? '' } };
  },
});

export const putBack = topicOperation({
  summary: 'put changed tests back as the task holds them, and keep a copy of what that replaces',
  scope: 'writes topic',
  records: true,
  parameters: TEST,
  async prepare(topic, args): Promise<Outcome<{ kept: string | null; whole_file: boolean }>> {
    const { workspace } = topic;
    const { path, content, later } = await heldContent(topic, args);
    if (!content) {
      throw new Refusal(`${args.file} is newer than the test that it changes. To put it back, delete it.`);
    }
    if (!isUtf8(content)) throw new Refusal(`${args.file} is not text. Put it back with git.`);

    const now = workspace.readFromDisk(path);
    // Of a manifest or a source file, only the tests go back.
    const isMixed =
      isManifest(args.file) ||
      (!matcherFor(requireTaskNow(topic).task.files)(args.file) &&
        hasTestsWithin(args.file, content.toString()));
    const blend = now && isMixed ? await blendFiles(args.file, Buffer.from(now.source), content) : 'tests';
    const pinned = (
      typeof blend === 'string' ? { tests: content, code: now?.source ?? '' }[blend] : blend
    ).toString();

    const { file, testFile = file, names = [] } = args;
    const tests = names.map((name) => ({ file: testFile, name }));
    const putBack = putTestsBack(now?.source ?? '', pinned, testFile === file ? tests : [], later);
    if (!putBack) {
      throw new Refusal(
        `Nothing was put back, because that could undo what was accepted or claimed for ${listed(later.map(testInWords), 3)}. Compare ${file}, and take back the lines by hand.`,
      );
    }

    const changes = planWrite(path, now, putBack.text);
    const copy = now && changes.length > 0 ? copyToKeep(workspace, path, now.source) : undefined;
    return {
      result: { kept: copy?.path ?? null, whole_file: putBack.isWholeFile },
      summary: `Put back: ${putBack.isWholeFile ? file : listed(names, 3)}.${copy ? ` What it replaced is kept in ${copy.path}` : ''}`,
      changes,
      discarded: copy ? [copy] : [],
    };
  },
});
