// Evidence of two sorts at once, for a research goal whose commands may read the code too.
import { sha256 } from '../../../base/json/canonical';
import type { Evidence, Fingerprint } from '../../../goal/evidence/evidence';

function joinFingerprints(first: Fingerprint, second: Fingerprint): Fingerprint {
  if (first.value === undefined) return first;
  if (second.value === undefined) return second;
  return { value: sha256(`${first.value} ${second.value}`) };
}

export function combineEvidence(first: Evidence, second: Evidence): Evidence {
  return {
    noun: `${first.noun} or ${second.noun}`,
    async observe() {
      const ofFirst = await first.observe();
      const ofSecond = await second.observe();
      return {
        fingerprint: joinFingerprints(ofFirst.fingerprint, ofSecond.fingerprint),
        files: (of) => ofFirst.files(of) ?? ofSecond.files(of),
      };
    },
    async load(receipt) {
      await first.load(receipt);
      await second.load(receipt);
    },
    fingerprint: () => joinFingerprints(first.fingerprint(), second.fingerprint()),
    fingerprintIn: (receipt) => joinFingerprints(first.fingerprintIn(receipt), second.fingerprintIn(receipt)),
    unsaved: () => [...first.unsaved(), ...second.unsaved()],
    subjects: () => [...first.subjects(), ...second.subjects()],
    changesSince: async (receipt) => [
      ...(await first.changesSince(receipt)),
      ...(await second.changesSince(receipt)),
    ],
  };
}
