import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { certificate, clientOn } from './network.js';

const RECEIVER = `
  const { parentPort, workerData: { key, cert, answers, hangsUp } } = require('node:worker_threads');
  function answer(socket) {
    socket.write('HTTP/1.1 503 Busy\\r\\nContent-Length: 0\\r\\n\\r\\n', () => {
      if (hangsUp) socket.destroy();
      Atomics.add(answers, 0, 1);
      Atomics.notify(answers, 0);
    });
    if (hangsUp) socket.removeAllListeners('data').pause();
  }
  const server = require('node:tls').createServer({ key, cert }, (socket) => socket.setNoDelay().on('data', () => answer(socket)));
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`;

/** On another thread, so that it can answer while this one stands still. It counts its answers in `answers`. */
async function quickReceiver({ hangsUp = false } = {}) {
  const answers = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(RECEIVER, { eval: true, workerData: { ...certificate, answers, hangsUp } });
  onTestFinished(() => worker.terminate());
  const [port] = await once(worker, 'message');
  return { answers, ...clientOn(port) };
}

it('keeps a connection whose answer is read before Node has reported the request as written', async () => {
  const { answers, post, dialled } = await quickReceiver();
  await post();

  for (let answered = 1; answered < 4; answered++) {
    await expect.poll(() => Atomics.load(answers, 0)).toBe(answered);
    // The request is written in this turn's first immediate, and the second one waits for its answer.
    const posting = nextTurn().then(() => post());
    setImmediate(() => Atomics.wait(answers, 0, answered, 10_000));
    expect(await posting).toMatchObject({ statusCode: 503 });
  }
  expect(dialled).toHaveLength(1);
});

it.each([100_000, 1_000_000])(
  'takes the answer of a receiver that hangs up on %i bytes while we are busy',
  async (size) => {
    const { post } = await quickReceiver({ hangsUp: true });
    let isBusy = true;
    onTestFinished(() => void (isBusy = false));
    void (async () => {
      for (; isBusy; await nextTurn()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    })();

    for (let round = 0; round < 5; round++)
      expect(await post(undefined, { body: Buffer.alloc(size) })).toMatchObject({ statusCode: 503 });
  },
);
