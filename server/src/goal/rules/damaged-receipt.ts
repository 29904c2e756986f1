import { goalRule } from '../file';
import { receiptFault } from '../proof/receipts';

export default goalRule({
  code: 'receipt/damaged',
  severity: 'error',
  explanation:
    "A receipt does not hash to its name, contradicts itself, or does not match its version's snapshot. It was edited or forged, and proves nothing. Take it back from git, or remove it and prove the version again.",
  kinds: ['receipt'],
  onBrokenText: true,
  *check({ receipt, topic, document }) {
    const fault = topic && receiptFault(topic, receipt);
    if (fault) yield { span: document.span([]), message: `This receipt cannot be believed: ${fault}` };
  },
});
