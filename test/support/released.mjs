// The names that CHANGELOG.md says have gone, for comparing with what an earlier release answered.
const RENAMED = { check: 'lint' };
const REMOVED = ['plugin', 'goalpost.newTask', 'goalpost.installPlugin'];

export const today = (word) => RENAMED[word] ?? word;
export const isKept = (name) => !REMOVED.includes(name);

export function withoutRemovedFields(output) {
  return JSON.parse(JSON.stringify(output), (key, value) => (key === 'research' ? undefined : value));
}
