import { asEncoder, replaceModule } from './internals.js';
import { sizeOfString, WireWriter } from './wire-writer.js';

interface OutgoingRequest {
  correlationId: number;
  clientId: string;
  request: { apiKey: number; apiVersion: number; encode: () => Promise<{ buffer: Buffer }> };
}

/** Puts the header before a request with one copy. kafkajs makes two, into zeroed buffers of up to twice the size. */
export function replaceRequestFrame(): void {
  replaceModule('protocol/request', frameRequest);
}

async function frameRequest({ correlationId, clientId, request }: OutgoingRequest) {
  const { buffer: body } = await request.encode();
  const size = 8 + sizeOfString(clientId) + body.length;
  const writer = new WireWriter(4 + size).int32(size);
  writer.int16(request.apiKey).int16(request.apiVersion).int32(correlationId).string(clientId);
  return asEncoder(writer.bytes(body).finish());
}
