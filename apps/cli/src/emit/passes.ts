import { type AvailableTypes, type EventType, readEvent } from '@mlnd/domain';
import type { Producer } from '@mlnd/kafka';
import { messageOf, OperatorError } from '@mlnd/runtime';
import { startBar } from '../output.js';
import type { Source } from './source.js';
import { InvalidInput, splitEvents } from './split-events.js';

/** A source's bytes, with a bar while standard error is a terminal. */
async function* withProgress(title: string, source: Source): AsyncGenerator<Buffer> {
  const bar = startBar(title, source.size);
  try {
    for await (const chunk of source.chunks()) {
      yield chunk;
      bar.increment(chunk.length);
    }
  } finally {
    bar.stop();
  }
}

/** Validates every event, and throws on the first that is invalid. */
export async function checkEvents(source: Source, available: AvailableTypes) {
  const unavailable = new Set<EventType>();
  let count = 0;
  try {
    for await (const { bytes, line } of splitEvents(withProgress('Checking', source))) {
      const reading = readEvent(bytes, 0, available);
      if (reading.kind === 'invalid') throw new InvalidInput(line, reading.message);
      if (reading.kind === 'unavailable') unavailable.add(reading.type);
      count++;
    }
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    throw new OperatorError(`${source.name}, ${error.message}. Nothing was published`);
  }
  return { count, unavailable: [...unavailable] };
}

/** Resolves once Kafka has every event. */
export async function publishEvents(source: Source, producer: Producer): Promise<void> {
  let failure: unknown;
  let last: Promise<void> | undefined;
  for await (const { bytes } of splitEvents(withProgress('Publishing', source))) {
    const written = producer.publishEvent(bytes);
    // The events of one batch share a promise.
    if (written !== last) written.catch((error: unknown) => (failure ??= error));
    last = written;
    if (producer.congested) await producer.room();
    if (failure) break;
  }
  await producer.flushed();
  if (failure) {
    throw new OperatorError(
      `${messageOf(failure)}, so only some events may have been published. Emitted again, each keeps its event_id`,
    );
  }
}
