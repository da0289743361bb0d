import { Pool } from 'undici';
import { LOOPBACK } from '../../apps/cli/src/local/ports.js';
import type { BenchEvent } from '../load/events.js';
import type { Stack } from './stack.js';
import type { Publish } from './system.js';

export const CONNECTIONS = 64;

/** A system's HTTP API. Requests queue for a fixed number of connections. */
export class Api {
  readonly #pool: Pool;

  constructor(
    stack: Stack,
    port: number,
    private readonly token: string,
    connections = CONNECTIONS,
  ) {
    this.#pool = new Pool(`http://${LOOPBACK}:${port}`, { connections });
    stack.onClose(() => this.#pool.destroy());
  }

  /** Rejects unless the answer is a success. It is read at undici's lowest level, which makes no streams. */
  send(
    method: 'GET' | 'POST' | 'PUT' | 'PATCH',
    path: string,
    body?: string,
    token = this.token,
  ): Promise<void> {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    return new Promise((resolve, reject) => {
      let [status, problem] = [0, ''];
      this.#pool.dispatch(
        { method, path, headers, body },
        {
          onConnect: () => undefined,
          onError: reject,
          onHeaders(statusCode) {
            status = statusCode;
            return true;
          },
          onData(chunk) {
            if (status >= 300) problem += chunk.toString();
            return true;
          },
          onComplete: () =>
            status < 300 ? resolve() : reject(new Error(`${method} ${path} answered ${status}: ${problem}`)),
        },
      );
    });
  }

  /** One request for each event. */
  intake(pathOf: (event: BenchEvent) => string, bodyOf: (event: BenchEvent) => string): Publish {
    return (events) => Promise.all(events.map((event) => this.send('POST', pathOf(event), bodyOf(event))));
  }
}
