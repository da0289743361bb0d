import fc from 'fast-check';
import { expect, it } from 'vitest';
import { internal } from './internals.js';
import { replaceRequestFrame } from './request-frame.js';

const Encoder = internal('protocol/encoder');
const original = internal('protocol/request');
replaceRequestFrame();

const request = fc.record({
  apiKey: fc.nat(100),
  apiVersion: fc.nat(20),
  encode: fc.uint8Array().map((body) => async () => new Encoder().writeBuffer(Buffer.from(body))),
});

it('frames a request as kafkajs does, in a buffer of just its size', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({ correlationId: fc.nat(), clientId: fc.string({ unit: 'grapheme' }), request }),
      async (outgoing) => {
        const { buf } = await internal('protocol/request')(outgoing);
        expect(buf).toEqual((await original(outgoing)).buffer);
      },
    ),
  ));
