import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import ipaddr from 'ipaddr.js';
import { onTestFinished } from 'vitest';

const CODES = { SERVFAIL: 2, NXDOMAIN: 3 };
const HEADER_BYTES = 12;
const A = 1;

type Reply = { addresses: string[]; ttl?: number } | keyof typeof CODES | 'silence';

/** A DNS server on loopback, for A and AAAA queries. */
export async function nameServerThat(reply: (family: 4 | 6, name: string) => Reply | Promise<Reply>) {
  const queries: string[] = [];
  const socket = createSocket('udp4').on('message', (query, from) => {
    const labels = [];
    let at = HEADER_BYTES;
    for (; query[at] > 0; at += query[at] + 1)
      labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const name = labels.join('.').toLowerCase();
    const family = query.readUInt16BE(at + 1) === A ? 4 : 6;
    queries.push(`${name} ${family}`);
    void Promise.resolve(reply(family, name)).then((answer) => {
      if (answer !== 'silence')
        socket.send(encode(query.subarray(0, at + 5), answer), from.port, from.address);
    });
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return { servers: [`127.0.0.1:${socket.address().port}`], queries };
}

/** The query up to the end of its question, turned into a response and followed by the records. */
function encode(question: Buffer, reply: Exclude<Reply, 'silence'>): Buffer {
  const { addresses = [], ttl = 60 } = typeof reply === 'string' ? {} : reply;
  const records = addresses.map((address) => {
    const data = ipaddr.parse(address).toByteArray();
    const record = Buffer.from([
      0xc0,
      HEADER_BYTES,
      ...question.subarray(-4),
      0,
      0,
      0,
      0,
      0,
      data.length,
      ...data,
    ]);
    record.writeUInt32BE(ttl, 6);
    return record;
  });
  const response = Buffer.concat([question, ...records]);
  response.set([0x81, 0x80 | (CODES[reply] ?? 0), 0, 1, 0, records.length, 0, 0, 0, 0], 2);
  return response;
}
