// What both sides say of `harn`, the command that carries out a governor's plans.

export const ABOUT_HARN = "harn is Harnery's command: npm install --global harnery";

/** A line that ends in this still needs the person's reason. */
export const REASON_FLAG = '--reason';

/** What that flag takes, in UTF-16 units. */
export const LONGEST_REASON = 2000;

/** The verb of a line, such as "work accept". */
export function harnVerbIn(line: string): string {
  return /^harn (?:governor (?=plan ))?(\w+ \w+)/.exec(line)?.[1] ?? line;
}
