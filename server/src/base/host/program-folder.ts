// Where the built program's own files are.

export function programFolder(): string {
  return __dirname;
}
