import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

// Below the range of outgoing connections, so that none takes a port while its server starts or restarts.
const anyPort = () => randomInt(10_000, 32_000);

/**
 * A loopback port that stays free until a child process listens on it, which can take many seconds.
 * The UDP port of the same number is held as a lock against other callers, in this process or another.
 */
export async function freePort(preferred = anyPort()): Promise<number> {
  const lock = createSocket('udp4').unref();
  try {
    await once(lock.bind(preferred, LOOPBACK), 'listening');
    const probe = createServer();
    await once(probe.listen(preferred, LOOPBACK), 'listening');
    await once(probe.close(), 'close');
    return preferred;
  } catch (error) {
    lock.close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return freePort();
  }
}
