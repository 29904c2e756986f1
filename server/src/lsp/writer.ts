import { AbstractMessageWriter, type Message, type MessageWriter } from 'vscode-languageserver/node';

/** The library's writer sends header and body apart, and waking the client twice costs a fifth of a keystroke. */
export class OneWriteWriter extends AbstractMessageWriter implements MessageWriter {
  write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    return Promise.resolve();
  }

  end(): void {
    process.stdout.end();
  }
}
