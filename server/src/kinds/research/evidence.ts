// A version's members as evidence. They are named by their content, so a clone or a formatter changes nothing.
import { contentDigest, sha256, textDigest } from '../../base/json/canonical';
import { JsonDocument } from '../../base/json/document';
import type {
  Evidence,
  EvidenceChange,
  Fingerprint,
  Observation,
  ReceiptSubject,
  RecordedEvidence,
} from '../../goal/evidence/evidence';
import { isMember } from '../../protocol/results';
import type { Selection } from './corpus';
import type { Finding } from './finding';
import { requireSavedText } from './require';
import type { Topic } from './topic';

interface Digests {
  /** Of its value, whatever the white space. */
  content: string;
  /** Of its text, which is all that some receipts have. */
  text: string;
}

/** A finding is a new object whenever its file changes. */
const knownDigests = new WeakMap<Finding, Digests>();

function digestsIn(document: JsonDocument): Digests {
  return { content: contentDigest(document), text: textDigest(document.source) };
}

/** Of the saved file, since that is what a command reads. */
function digestsOf({ workspace }: Topic, finding: Finding, path: string): Digests {
  const known = knownDigests.get(finding);
  if (known) return known;

  const digests = digestsIn(workspace.readFromDisk(path) ?? new JsonDocument(''));
  knownDigests.set(finding, digests);
  return digests;
}

/** A recorded digest as it would be taken today. */
function presentDigest(topic: Topic, id: string, recorded: string): string {
  const located = topic.locate(id);
  const digests = located && digestsOf(topic, located.finding, located.path);
  return digests?.text === recorded ? digests.content : recorded;
}

function fingerprintOfMembers(members: readonly (readonly [id: string, digest: string])[]): Fingerprint {
  const lines = members.map(([id, digest]) => `${digest} ${id}`);
  return { value: sha256(lines.sort().join('\n')) };
}

function recordedMembers({ subjects }: RecordedEvidence): [id: string, digest: string][] {
  return subjects.flatMap(({ id, digest, content = digest }): [string, string][] =>
    id === undefined ? [] : [[id, content]],
  );
}

/** What has become of a receipt's findings. One in quarantine/ was falsified, which is a change. */
export function fateOfFindings(topic: Topic, receipt: RecordedEvidence): EvidenceChange[] {
  return recordedMembers(receipt).flatMap(([id, digest]) => {
    const change = (how: EvidenceChange['how']): EvidenceChange => ({ of: 'finding', name: id, how });
    const now = topic.locate(id);
    if (!now) return [change('missing')];

    const isRewritten = presentDigest(topic, id, digest) !== digestsOf(topic, now.finding, now.path).content;
    const isChanged = isRewritten || now.setAsideIn === 'quarantine';
    return [
      ...(now.setAsideIn === 'archive' ? [change('archived')] : []),
      ...(isChanged ? [change('changed')] : []),
    ];
  });
}

export class FindingsEvidence implements Evidence {
  readonly noun = 'the findings';

  constructor(
    private readonly topic: Topic,
    private readonly selection: Selection,
  ) {}

  #members(): Finding[] {
    const { corpus } = this.topic;
    return corpus?.findings.filter((finding) => isMember(corpus.statusOf(finding, this.selection))) ?? [];
  }

  observe(): Promise<Observation> {
    const { paths } = this.topic;
    const revisions = this.#members().map((finding): [string, string] => [
      paths.shown(this.topic.pathOf(finding)),
      String(finding.fileRevision),
    ]);
    return Promise.resolve({
      fingerprint: this.fingerprint(),
      files: (of) => (of === 'finding' ? new Map(revisions) : undefined),
    });
  }

  /** The topic has read its findings already. */
  load(): Promise<void> {
    return Promise.resolve();
  }

  fingerprint(): Fingerprint {
    const { topic } = this;
    if (!topic.corpus || !topic.isLoaded) {
      return { value: undefined, reason: 'the findings have not been read' };
    }

    return topic.derive(`members fingerprint ${JSON.stringify(this.selection)}`, () =>
      fingerprintOfMembers(
        this.#members().map((finding) => [
          finding.id,
          digestsOf(topic, finding, topic.pathOf(finding)).content,
        ]),
      ),
    );
  }

  /** A finding is counted as it is typed. */
  unsaved(): string[] {
    return [];
  }

  fingerprintIn(receipt: RecordedEvidence): Fingerprint {
    const { topic } = this;
    return topic.derive(`recorded fingerprint ${receipt.path}`, () =>
      fingerprintOfMembers(
        recordedMembers(receipt).map(([id, digest]) => [id, presentDigest(topic, id, digest)]),
      ),
    );
  }

  subjects(): ReceiptSubject[] {
    const { topic } = this;
    return this.#members().map((finding) => {
      const { text, content } = digestsIn(requireSavedText(topic, topic.pathOf(finding), finding));
      return {
        name: `findings/${finding.name}`,
        id: finding.id,
        digest: text,
        content: content === text ? undefined : content,
      };
    });
  }

  changesSince(receipt: RecordedEvidence): Promise<EvidenceChange[]> {
    const recorded = new Set(recordedMembers(receipt).map(([id]) => this.topic.currentId(id)));
    const added = this.#members()
      .filter(({ id }) => !recorded.has(id))
      .map(({ id }): EvidenceChange => ({ of: 'finding', name: id, how: 'added' }));
    return Promise.resolve([...fateOfFindings(this.topic, receipt), ...added]);
  }
}
