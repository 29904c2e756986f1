// What the lenses of a test file say of the active task.
import { dirname, relative, sep } from 'node:path';
import { isManifest } from '../../../change/mixed-files';
import { pinnedContentOf } from '../../../change/pinned-text';
import { matcherFor } from '../../../change/test-files';
import { lineOfTest } from '../../../change/test-text';
import { FILE, fileOperation, type Outcome } from '../../../core/operation';
import { aText } from '../../../core/parameters';
import type { GoalFolder } from '../../../goal/goal-folder';
import { loadActiveTaskIn } from '../../../goal/nearby';
import { loadTopicWithEvidence } from '../../../goal/proof/currency';
import { ifRefused } from '../../../protocol/refusal';
import { stateInWords } from '../../../protocol/steps';
import type { TaskReview, TestLens } from '../../../protocol/task-review';
import { type TestId, testIdOf } from '../../../protocol/tests';
import { requireTaskNow } from '../review';
import { describeStep } from '../steps/editor';

function standingOfTarget({ tests }: TaskReview, target: TestId): string {
  const isIt = ({ file, name }: TestId): boolean => file === target.file && name === target.name;
  if (tests?.open.some(isIt)) return '✗ still open';
  return tests?.fixed.some(isIt) ? '✓ fixed' : '? not decided on this code';
}

function withoutLineEnds(text: string): string {
  return text.replaceAll('\r', '');
}

/** `text` is the file as the editor has it. */
async function testLensesIn(topic: GoalFolder, path: string, text: string): Promise<TestLens[]> {
  const { goal, task, review, top } = requireTaskNow(topic);
  const file = relative(top, path).replaceAll(sep, '/');
  const lines = text.split('\n');
  const lensOn = (test: TestId, words: string): TestLens => ({
    line: lineOfTest(lines, test) ?? 0,
    words,
    topic: topic.folder,
  });

  const targets = review.targets
    .filter((test) => test.file === file)
    .map((test) => lensOn(test, `Target of the task: ${standingOfTarget(review, test)}`));
  const claimed = (review.steps ?? []).flatMap((step) =>
    step.tests
      .filter((test) => test.file === file)
      .map((test) => ({
        ...lensOn(test, `Step ${step.key}: ${stateInWords(step)}`),
        hover: describeStep(topic, goal, step),
      })),
  );
  const waiting = (review.tests?.changed ?? [])
    .filter((test) => test.file === file)
    .map((test) => ({
      ...lensOn(test, 'Changed, and as it was written it does not pass'),
      changed: testIdOf(test),
      canAccept: true,
    }));
  if (isManifest(file) || !matcherFor(task.files)(file)) return [...targets, ...claimed, ...waiting];

  const pinned = await pinnedContentOf(
    { workspace: topic.workspace, top, task: topic.folder },
    task,
    file,
  ).catch(ifRefused);
  const hasChanged =
    pinned !== undefined && withoutLineEnds(new TextDecoder().decode(pinned)) !== withoutLineEnds(text);
  const ofFile = {
    line: 0,
    words: 'Changed since the task began',
    topic: topic.folder,
    changed: { file, name: '' },
  };
  return [...(hasChanged ? [ofFile] : []), ...targets, ...claimed, ...waiting];
}

export const testLenses = fileOperation({
  summary: 'what the active task says of the tests in a file',
  scope: 'reads files',
  parameters: { file: FILE, text: aText('the file as the editor has it') },
  async prepare(workspace, { file, text }): Promise<Outcome<{ lenses: TestLens[] }>> {
    const active = await loadActiveTaskIn(workspace, dirname(file));
    if (active === undefined) return { result: { lenses: [] } };

    const topic = await loadTopicWithEvidence(workspace, active);
    return { result: { lenses: await testLensesIn(topic, file, text) } };
  },
});
