import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { connectOnceAtATime } from './connecting.js';
import { internal } from './internals.js';

const Connection = internal('network/connection');
connectOnceAtATime();

it('opens one socket for all who wait, and another after that has failed', async () => {
  const sockets = [];
  const connection = new Connection({
    logger: { namespace: () => ({ debug() {}, error() {} }) },
    connectionTimeout: 60_000,
    enforceRequestTimeout: false,
    socketFactory({ onConnect }) {
      sockets.push(Object.assign(new PassThrough(), { onConnect, unref() {} }));
      return sockets.at(-1);
    },
  });

  const refused = Promise.allSettled([connection.connect(), connection.connect()]);
  expect(sockets).toHaveLength(1);
  sockets[0].destroy(new Error('refused'));
  expect(await refused).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);

  const opened = Promise.all([connection.connect(), connection.connect()]);
  sockets[1].onConnect();
  expect(await opened).toEqual([true, true]);
  expect(sockets).toHaveLength(2);
});
