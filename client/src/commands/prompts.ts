// The prompts that commands ask with. Dismissing one throws Cancelled, and users' text is escaped here.
import { type InputBoxOptions, type QuickPickItem, type Uri, window, workspace } from 'vscode';
import { DIMENSION_NAME, dimensionNames } from '../../../server/src/protocol/names';
import { Refusal } from '../../../server/src/protocol/refusal';
import { escapeForEditor, quote } from '../../../server/src/protocol/text';
import { Cancelled } from './given';

export type Choice<T> = QuickPickItem & { value: T };

export async function requireAnswer<T>(prompt: Thenable<T | undefined>): Promise<T> {
  const answer = await prompt;
  if (answer === undefined) throw new Cancelled();
  return answer;
}

export function askText(title: string, prompt: string, options: InputBoxOptions = {}): Promise<string> {
  const validateInput = (text: string): string | undefined =>
    text.trim() ? undefined : 'This cannot be blank.';
  return requireAnswer(
    window.showInputBox({
      title: escapeForEditor(title),
      prompt: escapeForEditor(prompt),
      ignoreFocusOut: true,
      validateInput,
      ...options,
    }),
  );
}

function escapeChoices<T extends QuickPickItem>(choices: readonly T[]): T[] {
  return choices.map((choice) => ({
    ...choice,
    label: escapeForEditor(choice.label),
    description: escapeForEditor(choice.description ?? ''),
    detail: choice.detail && escapeForEditor(choice.detail),
  }));
}

/** `none` is what to say if there is nothing to choose from. */
export async function pickOne<T>(
  title: string,
  choices: readonly Choice<T>[],
  none = 'There is nothing to choose from.',
): Promise<T> {
  if (choices.length === 0) throw new Refusal(none);
  return (
    await requireAnswer(
      window.showQuickPick(escapeChoices(choices), {
        title: escapeForEditor(title),
        ignoreFocusOut: true,
        matchOnDescription: true,
      }),
    )
  ).value;
}

export async function pickMany<T>(
  title: string,
  placeHolder: string,
  choices: readonly Choice<T>[],
): Promise<T[]> {
  const options = {
    title: escapeForEditor(title),
    placeHolder,
    canPickMany: true,
    ignoreFocusOut: true,
    matchOnDescription: true,
  } as const;
  return (await requireAnswer(window.showQuickPick(escapeChoices(choices), options))).map(
    ({ value }) => value,
  );
}

export function pickWord<Word extends string>(title: string, words: readonly Word[]): Promise<Word> {
  return pickOne(
    title,
    words.map((value) => ({ label: value, value })),
  );
}

export async function confirm(message: string, detail: string, action: string): Promise<void> {
  await requireAnswer(window.showWarningMessage(escapeForEditor(message), { modal: true, detail }, action));
}

export async function askSavePath(title: string, suggestion: Uri | undefined): Promise<string> {
  return (await requireAnswer(window.showSaveDialog({ title, defaultUri: suggestion }))).fsPath;
}

export async function askDimensions(title: string, prompt: string): Promise<string[]> {
  const validateInput = (typed: string): string | undefined => {
    const bad = dimensionNames(typed).find((name) => !DIMENSION_NAME.test(name));
    if (bad !== undefined) {
      return escapeForEditor(
        `${quote(bad)} cannot be a dimension: start with a letter a-z, and use only those, digits, spaces, "_" and "-".`,
      );
    }
    return dimensionNames(typed).length === 0 ? 'Name at least one.' : undefined;
  };
  return dimensionNames(
    await askText(title, prompt, { placeHolder: 'cost, legal risk, demand', validateInput }),
  );
}

export async function pickFolder(placeHolder: string): Promise<string> {
  const [first, ...others] = workspace.workspaceFolders ?? [];
  if (!first) throw new Refusal("Open a project's folder first.");
  const chosen =
    others.length === 0 ? first : await requireAnswer(window.showWorkspaceFolderPick({ placeHolder }));
  return chosen.uri.fsPath;
}
