import { KafkaClient } from '@mlnd/kafka';
import { Health } from '@mlnd/runtime';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Follower } from './follower.js';

/** The loop from topics to tables. Facts have a reader and transactions of their own, so they never wait for history. */
@Injectable()
export class Projection {
  readonly facts: Follower;
  readonly history: Follower;
  readonly followers: Follower[];

  constructor(database: DataSource, kafka: KafkaClient, health: Health) {
    this.facts = new Follower(database, kafka, ['webhooks']);
    // Each batch pays for a fetch and a transaction, so history gathers for 100 ms unless there is a backlog.
    this.history = new Follower(database, kafka, ['events', 'attempts'], { minBytes: 1024 * 1024 });
    this.followers = [this.facts, this.history];
    health.watch('facts', () => this.facts.reader.problem());
    health.watch('history', () => this.history.reader.problem());
  }

  /** Projects until `signal` aborts, and throws if Postgres fails. */
  async run(signal: AbortSignal): Promise<void> {
    await Promise.all(this.followers.map((follower) => follower.run(signal)));
  }

  /** Resolves once the tables have all that the topics held at this call. */
  async catchUp(): Promise<void> {
    await Promise.all(this.followers.map(({ reader }) => reader.catchUp()));
  }
}
