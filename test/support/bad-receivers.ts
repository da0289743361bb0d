import type { TlsOptions, TLSSocket } from 'node:tls';
import { gzipSync } from 'node:zlib';
import type { AttemptResult } from '@mlnd/domain';
import { rawResponse, startRawReceiver } from './raw-receiver.js';

type Answer = (socket: TLSSocket) => unknown;

export interface BadReceiver {
  /** Follows "a receiver that". */
  name: string;
  /** Where `startBadReceivers` serves it. */
  path: string;
  /** Runs as soon as the request's headers are in. */
  answer: Answer;
  expected: Partial<AttemptResult>;
}

const bytes = (text: string | Buffer) => (typeof text === 'string' ? Buffer.from(text, 'latin1') : text);
const says = (text: string | Buffer) => (socket: TLSSocket) => socket.write(bytes(text));
const saysAndCloses = (text: string | Buffer) => (socket: TLSSocket) => socket.end(bytes(text));

const repeats = (first: string, again: () => string, everyMs: number) => (socket: TLSSocket) => {
  socket.write(first);
  const timer = setInterval(
    () => socket.writable && !socket.writableNeedDrain && socket.write(again()),
    everyMs,
  );
  socket.on('close', () => clearInterval(timer));
};

const byteByByte = (text: Buffer) => (socket: TLSSocket) => {
  let sent = 0;
  repeats('', () => text.toString('latin1', sent, ++sent), 1)(socket);
};

const accepted = (statusCode = 200) => ({ kind: 'accepted', statusCode, errorMessage: null }) as const;
const final = (statusCode: number | null, errorMessage: string) =>
  ({ kind: 'final', statusCode, errorMessage }) as const;
const retried = (statusCode: number | null, errorMessage: string) =>
  ({ kind: 'retryable', statusCode, errorMessage }) as const;

const OK = 'HTTP/1.1 200 OK\r\n';
const CHUNKED = `${OK}Transfer-Encoding: chunked\r\n\r\n`;
const NOT_HTTP = retried(null, 'Response is not valid HTTP');
const CLOSED = retried(null, 'Connection closed before a response came');
const UNAVAILABLE = retried(503, 'Service Unavailable');
const SWITCHING = final(101, 'Switching Protocols');
const NO_LOCATION = final(null, 'Refused a redirect with no Location');
/** The message is left out of `expected`, because it names the time limit. */
const TIMED_OUT = { kind: 'retryable', statusCode: null, timedOut: true } as const;

const UPGRADE = rawResponse(101, ['Connection: Upgrade', 'Upgrade: websocket']);
const BOMB = gzipSync(Buffer.alloc(32 << 20)).toString('latin1');
const redirectTo = (location: string) => says(rawResponse(302, [`Location: ${location}`]));

const CASES: [name: string, answer: Answer, expected: BadReceiver['expected']][] = [
  ['never answers', () => {}, TIMED_OUT],
  ['stops inside its status line', says('HTTP/1.1 20'), TIMED_OUT],
  ['drips headers for ever', repeats(OK, () => 'X-More: 1\r\n', 50), TIMED_OUT],
  ['sends 102 for ever', repeats('', () => 'HTTP/1.1 102 Processing\r\n\r\n', 20), TIMED_OUT],
  ['closes without a word', saysAndCloses(''), CLOSED],
  ['drops the connection', (socket) => socket.destroy(), CLOSED],
  ['closes inside its headers', saysAndCloses(`${OK}Content-Le`), CLOSED],
  ['closes after a 100', saysAndCloses('HTTP/1.1 100 Continue\r\n\r\n'), CLOSED],

  ['speaks another protocol', says('220 mail.example ESMTP ready\r\n'), NOT_HTTP],
  ['answers in HTTP 2 frames', says('\0\0\0\x04\0\0\0\0\0'), NOT_HTTP],
  ['sends a bare body', saysAndCloses('<html>ok</html>'), NOT_HTTP],
  ['has letters for a status', says(rawResponse('OK')), NOT_HTTP],
  ['has a status of four digits', says(rawResponse('2000 OK')), NOT_HTTP],
  ['has a NUL in a header', says(rawResponse(200, ['X-Odd: a\0b'])), NOT_HTTP],
  ['has two lengths', says(rawResponse(200, ['Content-Length: 5'])), NOT_HTTP],
  ['has a negative length', says(`${OK}Content-Length: -1\r\n\r\n`), NOT_HTTP],
  [
    'sends 200 KB of headers',
    says(rawResponse(200, [`X-Big: ${'a'.repeat(200_000)}`])),
    retried(null, 'Response headers too large'),
  ],

  ['has the status 000', says(rawResponse('000 Nothing')), NOT_HTTP],
  ['has the status 999', says(rawResponse('999 Denied')), final(999, 'Status 999')],
  ['has odd bytes for a reason', says(rawResponse('503 \xff\xfe<b>')), UNAVAILABLE],
  ['has nonsense for a Retry-After', says(rawResponse(503, ['Retry-After: \xff-1e9'])), UNAVAILABLE],
  [
    'has NUL and broken UTF-8 in its body',
    says(rawResponse(503, [], '\0\xff\xc3\x28\xed\xa0\x80')),
    UNAVAILABLE,
  ],
  ['upgrades', says(UPGRADE), SWITCHING],
  ['says 101 with no upgrade', says('HTTP/1.1 101 Switching Protocols\r\n\r\n'), SWITCHING],
  ['says 304 with a length', says('HTTP/1.1 304 x\r\nContent-Length: 9\r\n\r\n'), final(304, 'Not Modified')],

  ['redirects to nowhere', says(rawResponse(307)), NO_LOCATION],
  ['redirects to an empty Location', redirectTo(''), NO_LOCATION],
  ['redirects to itself', redirectTo('?again'), final(null, 'More than 3 redirects')],
  [
    'redirects to half a URL',
    redirectTo('https://[\xff'),
    final(null, 'Refused a redirect to an invalid URL'),
  ],
  [
    'redirects to a script',
    redirectTo('javascript:void(0)'),
    final(null, 'Refused a redirect to a URL that is not https'),
  ],
  [
    'redirects to 30 KB of path',
    redirectTo(`/${'a'.repeat(30_000)}`),
    final(null, 'Refused a redirect to a URL of over 2048 characters'),
  ],

  ['answers a byte at a time', byteByByte(rawResponse('200 OK', [], 'ok')), accepted()],
  ['answers in HTTP 1.0', saysAndCloses('HTTP/1.0 200 OK\r\n\r\nok'), accepted()],
  ['sends 40 KB of headers', says(rawResponse(200, [`Set-Cookie: a=${'a'.repeat(40_000)}`])), accepted()],
  [
    'sends 100 and 103 first',
    says('HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n'),
    accepted(204),
  ],
  ['puts a body on a 204', says(rawResponse(204, [], 'surprise')), accepted(204)],
  ['answers twice', says(Buffer.concat([rawResponse(200), rawResponse(500)])), accepted()],
  ['answers and then upgrades', says(Buffer.concat([rawResponse(200), UPGRADE])), accepted()],
  ['sends more than it announced', says(`${OK}Content-Length: 2\r\n\r\nok, and more`), accepted()],
  ['never sends the body', says(`${OK}Content-Length: 100\r\n\r\n`), accepted()],
  ['closes inside the body', saysAndCloses(`${OK}Content-Length: 100\r\n\r\nhalf`), accepted()],
  ['has no length and stays open', says(`${OK}\r\nok`), accepted()],
  ['has a broken chunk', says(`${CHUNKED}2\r\nok\r\nzz\r\n`), accepted()],
  ['drips a body for ever', repeats(CHUNKED, () => '1\r\n.\r\n', 20), accepted()],
  ['pours a body for ever', repeats(`${OK}\r\n`, () => 'x'.repeat(1 << 20), 1), accepted()],
  ['sends a gzip bomb', says(rawResponse(200, ['Content-Encoding: gzip'], BOMB)), accepted()],
  ['claims gzip and sends none', says(rawResponse(200, ['Content-Encoding: gzip'], 'plain')), accepted()],
  ['answers and stops reading', (socket) => socket.pause().write(rawResponse(404)), final(404, 'Not Found')],
];

/** Endpoints that misbehave in bytes, size, timing or framing, and the one result that each must give. */
export const BAD_RECEIVERS: BadReceiver[] = CASES.map(([name, answer, expected]) => ({
  name,
  path: `/${name.replaceAll(' ', '-')}`,
  answer,
  expected,
}));

/** Serves all of them on one port of loopback, each at its `path`. */
export const startBadReceivers = (certificate: TlsOptions) =>
  startRawReceiver(certificate, ({ path, socket }) =>
    BAD_RECEIVERS.find((receiver) => receiver.path === path.split('?')[0])?.answer(socket),
  );
