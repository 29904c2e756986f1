import { join } from 'node:path';
import { JsonDocument } from '../../base/json/document';
import { shownPath } from '../../base/store/paths';
import { workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import { fileOperation, type Outcome } from '../../core/operation';
import { aFlag, aList, aText, optional } from '../../core/parameters';
import { jsonText } from '../../core/sections';
import type { Severity } from '../../protocol/protocol';
import { count, listed } from '../../protocol/text';
import { asAnnotations, asSarif, reportOf, type FileReport } from '../formats/diagnostics';
import { checkDocument, checkFiles, type CheckedFiles } from '../lint-files';

function checkPlanText(workspace: Workspace, place: string, text: string): CheckedFiles {
  const path = workspace.host.statOf(place)?.isDirectory() ? join(place, 'draft.plan.json') : place;
  return {
    files: [checkDocument(workspace, path, new JsonDocument(text), 'plan')],
    checked: 1,
    skipped: [],
    unchecked: [],
  };
}

export const lint = fileOperation({
  summary: 'report the problems in goal, finding and plan files; it runs no check',
  command: {
    name: 'lint',

    example: '--strict --since origin/main',
    formats: ['text', 'github', 'sarif'],
    judgesPlans: true,
  },
  tool: {
    name: 'lint',
    takes: ['paths', 'text'],
    description:
      "Report the problems in goal, finding and plan files, or in a plan's text before it is submitted.",
  },
  scope: 'reads files',
  parameters: {
    paths: optional(
      aList('files or folders; by default the working folder', '[paths...]', { names: 'path' }),
    ),
    text: optional(aText("a plan's JSON, checked as if it were saved at the first path")),
    strict: aFlag('fail on warnings too', '--strict'),
    since: optional(aText('also fail if history was rewritten since this git ref', '--since <ref>')),
  },
  async prepare(
    workspace,
    { paths = [], strict, since, text },
    { onProgress },
  ): Promise<Outcome<{ files: FileReport[] }>> {
    const { cwd } = workspace;
    const { files, checked, skipped, unchecked } =
      text === undefined
        ? await checkFiles(workspace, paths.length > 0 ? paths : [cwd], { since, onProgress })
        : checkPlanText(workspace, paths[0] ?? cwd, text);
    const all = files.flatMap(({ diagnostics }) => diagnostics);
    const having = (wanted: Severity): number => all.filter(({ severity }) => severity === wanted).length;
    const errors = having('error');
    const warnings = having('warning');
    const hints = having('info');
    const reports = (from: string): FileReport[] => files.map((file) => reportOf(file, from));
    // GitHub places an annotation by its path in the repository, wherever the step ran.
    const inRepository = (): FileReport[] => reports(workTreeOf(workspace, paths[0] ?? cwd) ?? cwd);
    const summary = `${count(checked, 'file')} checked: ${count(errors, 'error')}, ${count(warnings, 'warning')}, ${count(hints, 'hint')}.`;
    const passedOver = `Skipped, as not a goal, a plan or one of their files: ${listed(skipped.map((path) => shownPath(path, cwd)))}`;
    return {
      result: { files: reports(cwd) },
      summary,
      warnings: unchecked,
      notes: [...(skipped.length > 0 ? [passedOver] : []), summary],
      failed: errors > 0 || (strict === true && warnings > 0),
      print: {
        text: async ({ colour }) => (await import('../formats/code-frames')).asCodeFrames(files, cwd, colour),
        github: () => asAnnotations(inRepository()),
        sarif: () => jsonText(asSarif(inRepository())),
      },
    };
  },
});
