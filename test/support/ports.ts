import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

/**
 * A loopback port that stays free until a child process listens on it, and between its restarts. It lies below
 * the range that the kernel hands out, and the UDP port of the same number is held as a lock against other tests.
 */
export async function reservePort(): Promise<number> {
  for (;;) {
    const port = randomInt(12_000, 32_000);
    const lock = createSocket('udp4');
    try {
      await once(lock.bind(port, '127.0.0.1'), 'listening');
      const probe = createServer();
      await once(probe.listen(port, '127.0.0.1'), 'listening');
      await once(probe.close(), 'close');
      lock.unref();
      return port;
    } catch (error) {
      lock.close();
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
}
