import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import packet from 'dns-packet';
import { LOOPBACK } from '../../apps/cli/src/local/ports.js';

export const ZONE = 'bench.test';

const NO_SUCH_NAME = 3;

/** The namespace's DNS: every name in the zone is loopback, and there are no others. */
export async function serveNames(): Promise<void> {
  const socket = createSocket(
    { type: 'udp4', recvBufferSize: 4 * 1024 * 1024 },
    (query, { address, port }) => {
      const { id, questions = [] } = packet.decode(query);
      const known = questions.filter(({ name }) => name.toLowerCase().endsWith(`.${ZONE}`));
      const answers = known
        .filter(({ type }) => type === 'A')
        .map(({ name }) => ({ type: 'A' as const, name, ttl: 300, data: LOOPBACK }));
      const flags = packet.AUTHORITATIVE_ANSWER | (known.length > 0 ? 0 : NO_SUCH_NAME);
      socket.send(packet.encode({ type: 'response', id, flags, questions, answers }), port, address);
    },
  );
  await once(socket.bind(53, LOOPBACK), 'listening');
}
