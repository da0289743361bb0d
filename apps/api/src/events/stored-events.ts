import { setTimeout as sleep } from 'node:timers/promises';
import { filledEnds, KafkaClient } from '@mlnd/kafka';
import { EventRow, hasProjected } from '@mlnd/read-model';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import pTimeout from 'p-timeout';
import type { Repository } from 'typeorm';
import { unavailable } from '../http/problem.js';

const PATIENCE_MS = 3000;
const PAUSE_MS = 50;

@Injectable()
export class StoredEvents {
  constructor(
    private readonly kafka: KafkaClient,
    @InjectRepository(EventRow) private readonly rows: Repository<EventRow>,
  ) {}

  /**
   * The event behind an attempt, or null once it has expired. Topics are projected apart, so an attempt's row
   * can come first: a missing event has expired only if the table has all that `events` holds by now.
   */
  async behindAttempt(tenantId: string, key: string): Promise<EventRow | null> {
    const find = () => this.rows.findOneBy({ key, tenantId });
    let event = await find();
    if (event) return event;

    const deadline = performance.now() + PATIENCE_MS;
    const ends = await pTimeout(filledEnds(this.kafka, ['events']), { milliseconds: PATIENCE_MS }).catch(
      () => undefined,
    );
    while (ends && performance.now() < deadline) {
      const isComplete = await hasProjected(this.rows.manager.dataSource, ends);
      event = await find();
      if (event || isComplete) return event;
      await sleep(PAUSE_MS);
    }
    throw unavailable('The event has not reached the history yet: try again');
  }
}
