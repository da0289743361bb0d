import { randomInt } from 'node:crypto';
import getPort from 'get-port';

export const LOOPBACK = '127.0.0.1';

/** From below the range of outgoing connections, so that none takes the port while its server starts or restarts. */
export const freePort = (...preferred: number[]) =>
  getPort({ host: LOOPBACK, port: [...preferred, randomInt(10_000, 32_000)] });
