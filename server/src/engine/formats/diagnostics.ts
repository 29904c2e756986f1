// Diagnostics as JSON, GitHub annotations and SARIF.
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../../package.json';
import { shownPath } from '../../base/store/paths';
import type { Severity } from '../../protocol/protocol';
import { escapeForTerminal } from '../../protocol/text';
import type { CheckedFile } from '../lint-files';
import { DESCRIPTIONS } from '../rules/all';

interface PlacedDiagnostic {
  code: string;
  severity: Severity;
  message: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface FileReport {
  path: string;
  kind: string;
  id: string | null;
  root: string | null;
  diagnostics: PlacedDiagnostic[];
}

/** Lines and columns count from 1, and columns in UTF-16 units, as editors do. */
export function reportOf(
  { path, kind, id, root, document, diagnostics }: CheckedFile,
  from: string,
): FileReport {
  const placed = diagnostics.map(({ code, severity, message, span }) => {
    const { start, end } = document.range(span);
    return {
      code,
      severity,
      message,
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  });
  return {
    path: shownPath(path, from),
    kind: kind === 'settings' ? 'config' : kind,
    id,
    root,
    diagnostics: placed,
  };
}

export function asAnnotations(files: FileReport[]): string {
  const data = (text: string): string => escapeForTerminal(text).replaceAll('%', '%25');
  const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return files
    .flatMap(({ path, diagnostics }) =>
      diagnostics.map(({ code, severity, message, line, column, endLine, endColumn }) => {
        const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
        return `::${severity === 'info' ? 'notice' : severity} file=${property(path)},line=${line},endLine=${endLine}${columns},title=${code}::${data(message)}\n`;
      }),
    )
    .join('');
}

export function asSarif(files: FileReport[]): object {
  const level = (severity: Severity): string => (severity === 'info' ? 'note' : severity);
  const rules = DESCRIPTIONS.map(({ code, severity, explanation, fix }) => ({
    id: code,
    shortDescription: { text: explanation.replace(/(?<=\.) .*/, '') },
    fullDescription: { text: explanation },
    help: { text: fix ?? explanation },
    defaultConfiguration: { level: level(severity) },
  }));
  const results = files.flatMap(({ path, diagnostics }) => {
    const uri = isAbsolute(path)
      ? pathToFileURL(path).href
      : path.split('/').map(encodeURIComponent).join('/');
    return diagnostics.map(({ code, severity, message, line, column, endLine, endColumn }) => ({
      ruleId: code,
      ruleIndex: rules.findIndex(({ id }) => id === code),
      level: level(severity),
      // SARIF reads square brackets in a message as a link, and braces as a placeholder.
      message: { text: message.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri },
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
    }));
  });
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Goalpost', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
}
