import { join } from 'node:path';
import { revise, set } from '../../../base/json/edits';
import { formatLikePrettier } from '../../../base/json/prettier';
import { SETTINGS_NAME } from '../../../base/store/layout';
import { projectSettingsIn } from '../../../base/store/settings';
import { planWrite } from '../../../base/write/changes';
import { fileOperation, type Outcome } from '../../../core/operation';
import { aList, aText } from '../../../core/parameters';
import { count } from '../../../protocol/text';
import { requireWorkTree } from '../new-task';

export const rememberFailures = fileOperation({
  summary: "add failing tests to the project's known failures, in goalpost.config.json",
  scope: 'writes files',
  parameters: {
    folder: aText('where the tests run', undefined, { names: 'path' }),
    tests: aList('each as its name, and its file in brackets'),
  },
  prepare(workspace, { folder, tests }): Outcome<{ path: string }> {
    const settings = projectSettingsIn(workspace, requireWorkTree(workspace, folder), folder);
    const path = join(settings.folder, SETTINGS_NAME);
    const knownFailures = [...new Set([...(settings.tests?.knownFailures ?? []), ...tests])];

    const document = workspace.readFromDisk(path);
    const text = document
      ? revise(document, (draft) =>
          settings.tests
            ? set(draft, ['tests', 'knownFailures'], knownFailures)
            : set(draft, ['tests'], { knownFailures }),
        ).source
      : formatLikePrettier({ tests: { knownFailures } });
    return {
      result: { path },
      summary: `Remembered ${count(tests.length, 'known failure')} in ${path}.`,
      changes: planWrite(path, document, text),
    };
  },
});
