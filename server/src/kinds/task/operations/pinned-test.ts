/** The test that a file is shown for. Without it, the file is as the task began with it. */
import { isUtf8 } from 'node:buffer';
import { planWrite } from '../../../base/write/changes';
import { copyToKeep } from '../../../base/write/discarded';
import { blendManifests, isManifest } from '../../../change/manifests';
import { pinnedContentOf } from '../../../change/pinned-text';
import type { Outcome } from '../../../core/operation';
import { aList, aText, optional, type Arguments } from '../../../core/parameters';
import type { GoalFolder } from '../../../goal/goal-folder';
import { topicOperation } from '../../../goal/operation';
import { Refusal } from '../../../protocol/refusal';
import { requireFileIn, requireTaskNow } from '../standing';

const TEST = {
  file: aText('the file, from the top of the repository'),
  testFile: optional(aText("the test's own file, where that is another")),
  names: optional(aList("the tests' names")),
};

async function heldContent(
  topic: GoalFolder,
  { file, testFile = file, names: [name] = [] }: Arguments<typeof TEST>,
): Promise<{ path: string; content: Buffer | undefined }> {
  const { task, top } = requireTaskNow(topic);
  const path = requireFileIn(top, file);
  return {
    path,
    content: await pinnedContentOf(
      topic,
      top,
      task,
      file,
      name === undefined ? undefined : { file: testFile, name },
    ),
  };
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
  summary: 'put a test file back as the task holds it, and keep a copy of what that replaces',
  scope: 'writes topic',
  records: true,
  parameters: TEST,
  async prepare(topic, args): Promise<Outcome<{ kept: string | null }>> {
    const { workspace } = topic;
    const { path, content } = await heldContent(topic, args);
    if (!content) throw new Refusal(`${args.file} is new since the task began. To put it back, delete it.`);
    if (!isUtf8(content)) throw new Refusal(`${args.file} is not text. Put it back with git.`);

    const now = workspace.readFromDisk(path);
    // Of a manifest, only the test settings go back.
    const blend =
      now && isManifest(args.file)
        ? await blendManifests(args.file, Buffer.from(now.source), content)
        : 'tests';
    const pinned = (
      typeof blend === 'string' ? { tests: content, code: now?.source ?? '' }[blend] : blend
    ).toString();
    const text = now?.source.includes('\r\n') ? pinned.replace(/\r?\n/g, '\r\n') : pinned;
    const changes = planWrite(path, now, text);
    const copy = now && changes.length > 0 ? copyToKeep(workspace, path, now.source) : undefined;
    return {
      result: { kept: copy?.path ?? null },
      summary: `${args.file} is as the task holds it.${copy ? ` What it replaced is kept in ${copy.path}` : ''}`,
      changes,
      discarded: copy ? [copy] : [],
    };
  },
});
