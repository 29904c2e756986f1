import { closest, didYouMean } from '../../base/json/suggest';
import { fileOperation, type Outcome } from '../../core/operation';
import { aText } from '../../core/parameters';
import type { Severity } from '../../protocol/protocol';
import { Refusal } from '../../protocol/refusal';
import { entryFor } from '../manual';
import { DESCRIPTIONS } from '../rules/all';

export const explainCode = fileOperation({
  summary: 'explain a diagnostic',
  command: { name: 'explain', example: 'plan/cycle' },
  scope: 'reads files',
  parameters: { code: aText("the diagnostic's code", '<code>') },
  prepare(
    _workspace,
    { code },
  ): Outcome<{ code: string; severity: Severity; explanation: string; fix: string | null }> {
    const description = DESCRIPTIONS.find((other) => other.code === code);
    if (!description) {
      throw new Refusal(
        `There is no diagnostic called ${code}.${didYouMean(
          closest(
            code,
            DESCRIPTIONS.map((other) => other.code),
          ),
        )}`,
      );
    }
    const { severity, explanation, fix = null } = description;
    return {
      result: { code, severity, explanation, fix },
      report: entryFor(description).trimEnd().split('\n'),
    };
  },
});
