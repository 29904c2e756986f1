// Turns a diagnostic into the protocol's.
import { join } from 'node:path';
import {
  DiagnosticSeverity,
  DiagnosticTag,
  type Diagnostic as ProtocolDiagnostic,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { JsonDocument } from '../../base/json/document';
import type { Diagnostic } from '../../core/diagnose';
import { pageFor } from '../../engine/manual';
import { escapeForTerminal } from '../../protocol/text';
import type { Session } from './session';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
const RULE_PAGES = URI.file(join(__dirname, 'rules')).toString();

export function toProtocol(
  session: Session,
  document: Pick<JsonDocument, 'range'>,
  { code, severity, message, span, faded, related = [] }: Diagnostic,
): ProtocolDiagnostic {
  return {
    source: 'goalpost',
    code,
    codeDescription: { href: `${RULE_PAGES}/${pageFor(code)}` },
    severity: SEVERITIES[severity],
    message: escapeForTerminal(message),
    range: document.range(span),
    ...(faded && { tags: [DiagnosticTag.Unnecessary], data: { faded: document.range(faded) } }),
    ...(related.length > 0 && {
      relatedInformation: related.map((place) => ({
        location: session.location(place),
        message: escapeForTerminal(place.message),
      })),
    }),
  };
}
