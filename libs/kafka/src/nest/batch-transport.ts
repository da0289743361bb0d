import type { DynamicModule, ExceptionFilter, INestMicroservice, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { type AsyncMicroserviceOptions, type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { NEST_OPTIONS } from '@mlnd/runtime/nest';
import { isObservable, lastValueFrom, throwError } from 'rxjs';
import type { BatchHandler, BatchSource } from '../consuming/batch-source.js';

/**
 * Gives each `@EventPattern(topic)` handler whole batches, as bytes. Nest's own Kafka transport takes one message
 * at a time, parses it, and commits by itself.
 */
export class BatchTransport extends Server implements CustomTransportStrategy {
  constructor(private readonly sources: BatchSource[]) {
    super();
  }

  listen(done: (error?: unknown) => void): void {
    Promise.all(this.sources.map((source) => source.start(this.#dispatch))).then(() => done(), done);
  }

  async close(): Promise<void> {
    await Promise.all(this.sources.map((source) => source.close()));
  }

  readonly #dispatch: BatchHandler = async (topic, batch) => {
    const handler = this.getHandlerByPattern(topic);
    if (!handler) throw new Error(`No @EventPattern handles ${topic}`);
    const result: unknown = await handler(batch);
    if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
  };

  on(): never {
    throw new Error('The batch transport emits no events');
  }

  unwrap<Sources>(): Sources {
    return this.sources as Sources;
  }
}

/** By default Nest replaces a handler's error with "Internal server error". */
const keepErrors: ExceptionFilter = { catch: (error: unknown) => throwError(() => error) };

/** Starts a Nest application whose handlers are fed by the providers named in `sources`. */
export async function startConsuming(
  module: DynamicModule,
  sources: (Type<BatchSource> | symbol)[],
): Promise<INestMicroservice> {
  const app = await NestFactory.createMicroservice<AsyncMicroserviceOptions>(module, {
    ...NEST_OPTIONS,
    inject: sources,
    useFactory: (...provided: BatchSource[]) => ({ strategy: new BatchTransport(provided) }),
  });
  await app.useGlobalFilters(keepErrors).listen();
  return app;
}
