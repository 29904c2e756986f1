// Takes in the client's settings.
import { MessageType } from 'vscode-languageserver/node';
import { validators } from '../../base/json/validators';
import { isObject, objectOf, stringsOf, type JsonObject } from '../../base/json/values';
import type { Settings } from '../../protocol/protocol';
import { escapeForTerminal, listed } from '../../protocol/text';
import type { Session } from './session';

/** Takes what is valid, and names the rest once instead of failing on every file. */
export function applySettings({ connection, workspace }: Session, given: unknown): void {
  const { rules, files } = objectOf(given);
  const ignored: string[] = [];
  const ifValid = <T>(name: string, value: unknown, fits: boolean): T | undefined => {
    if (value !== undefined && value !== null && !fits) ignored.push(`goalpost.${name}`);
    return fits ? (value as T) : undefined;
  };
  const patterns = (kind: string): string[] | undefined => {
    const list = objectOf(files)[kind];
    return ifValid(`files.${kind}`, list, Array.isArray(list) && stringsOf(list).length === list.length);
  };
  const severities = Object.entries(ifValid<JsonObject>('rules', rules, isObject(rules)) ?? {}).filter(
    ([code, severity]) =>
      ifValid(`rules.${code}`, severity, validators.settings({ rules: { [code]: severity } })),
  );
  workspace.choose({
    settings: {
      rules: Object.fromEntries(severities) as Settings['rules'],
      files: { goals: patterns('goals'), plans: patterns('plans') },
    },
  });
  if (ignored.length > 0) {
    void connection.sendNotification('window/showMessage', {
      type: MessageType.Warning,
      message: escapeForTerminal(`Ignored, as of the wrong type: ${listed(ignored)}.`),
    });
  }
}
