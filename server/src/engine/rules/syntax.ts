import { isAbsolute } from 'node:path';
import { hasConflict, type Fault } from '../../base/json/faults';
import { asDocument } from '../../base/store/files';
import { topicCommandFix, type Fix } from '../../core/rule';
import { anyRule } from '../contexts';

function editFixesFor({ span, removable, commaAt }: Fault): Fix[] | undefined {
  if (removable) return [{ title: `Remove the ${removable}`, edits: () => [{ ...span, text: '' }] }];
  if (commaAt === undefined) return undefined;
  return [{ title: 'Add the comma', edits: () => [{ start: commaAt, end: commaAt, text: ',' }] }];
}

export default anyRule({
  code: 'json/syntax',
  severity: 'error',
  explanation:
    'The file is not JSON, or is not UTF-8. The programs that read it accept no comments, trailing commas or curly quotes. In VS Code, a file in the JSON language gets its syntax errors from VS Code itself.',
  fix: "Remove the comment or the comma, or add a missing comma. Merge, for a conflict in a topic's goal or records.",
  kinds: 'all',
  onBrokenText: true,
  *check(context) {
    const { document, editor, workspace, key } = context;
    const merging =
      context.kind !== 'finding' && document.faults.length > 0 && hasConflict(document.text)
        ? topicCommandFix(context, 'Merge the two branches of this topic', 'merge')
        : [];
    // An editor decodes other encodings, so only the saved bytes show that fault.
    const saved = editor && isAbsolute(key) ? workspace.files.readSaved(key, asDocument) : undefined;
    const faults = saved?.isUndecoded ? [...saved.faults, ...document.faults] : document.faults;
    for (const fault of faults) {
      const { kind, span, message } = fault;
      const isReportedElsewhere = kind === 'limit' || (kind === 'syntax' && editor?.sharedWithJson);
      if (!isReportedElsewhere) yield { span, message, fixes: editFixesFor(fault) ?? merging };
    }
  },
});
