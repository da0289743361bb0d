import { log, messageOf, OperatorError, required, type Settings } from '@mlnd/runtime';
import type { Admin, Cluster, Kafka, logCreator } from 'kafkajs';
import pTimeout from 'p-timeout';
import { kafkajs } from './kafkajs/index.js';
import { hintFor, securityOf } from './security.js';
import type { Group, Position, Topic, TopicPartition } from './topics.js';

// kafkajs reports every rebalance and retry as an error. Its callers here log what really is one.
const debugLog: logCreator =
  () =>
  ({ namespace, log: { message, error } }) =>
    log.debug({ namespace, cause: error as unknown }, message);

/** One installation's Kafka: how to reach it, what its topics are called, and where they start and end. */
export class KafkaClient {
  readonly connections: Kafka;
  readonly #brokers: string[];
  readonly #prefix: string;
  readonly #cluster: Cluster;

  constructor(settings: Settings) {
    this.#brokers = required(settings, 'KAFKA_BROKERS');
    this.#prefix = settings.MLND_TOPIC_PREFIX;
    this.connections = new kafkajs.Kafka({
      clientId: 'mlnd',
      brokers: this.#brokers,
      ...securityOf(settings),
      connectionTimeout: 5000,
      requestTimeout: 15_000,
      // Few and short, since callers decide how long to go on. Spelled out, since NODE_ENV changes the defaults.
      retry: { retries: 2, initialRetryTime: 50, maxRetryTime: 500, factor: 0.2, multiplier: 2 },
      logLevel: kafkajs.logLevel.WARN,
      logCreator: debugLog,
    });
    this.#cluster = clusterOf(this.connections);
  }

  nameOf = (topic: Topic) => this.#prefix + topic;
  topicNamed = (name: string) => name.slice(this.#prefix.length) as Topic;
  groupIdOf = (group: Group | `reader-${string}`) => `${this.#prefix}mlnd-${group}`;

  /** Runs `work` on an admin connection. For start-up and commands: a failure becomes one line for the operator. */
  async administer<Result>(work: (admin: Admin) => Promise<Result>): Promise<Result> {
    const admin = this.connections.admin();
    try {
      await admin.connect();
      return await work(admin);
    } catch (error) {
      if (!(error instanceof kafkajs.KafkaJSError)) throw error;
      throw new OperatorError(
        `Cannot use Kafka at ${this.#brokers.join(', ')}: ${error.message}${hintFor(error)}`,
      );
    } finally {
      await admin.disconnect();
    }
  }

  /** Runs one request against the brokers. After a failure the next one sees fresh metadata. */
  async ask<Result>(
    topics: readonly Topic[],
    request: (cluster: Cluster) => Promise<Result>,
  ): Promise<Result> {
    const cluster = this.#cluster;
    try {
      if (!cluster.isConnected()) await cluster.connect();
      await cluster.addMultipleTargetTopics(topics.map(this.nameOf));
      await cluster.refreshMetadataIfNecessary();
      return await request(cluster);
    } catch (error) {
      await cluster.refreshMetadata();
      throw error;
    }
  }

  /** As last seen by `ask`. */
  partitionsOf(topic: Topic): TopicPartition[] {
    return this.#cluster
      .findTopicPartitionMetadata(this.nameOf(topic))
      .map(({ partitionId }) => ({ topic, partition: partitionId }));
  }

  /** Where each partition starts, ends (open transactions aside), or first reaches a time (-1 if it never does). */
  offsets(topics: readonly Topic[], where: 'earliest' | 'latest' | number): Promise<Position[]> {
    return this.ask(topics, async (cluster) => {
      const found = await cluster.fetchTopicsOffset(
        topics.map((topic) => ({
          topic: this.nameOf(topic),
          partitions: this.partitionsOf(topic),
          ...(typeof where === 'number' ? { fromTimestamp: where } : { fromBeginning: where === 'earliest' }),
        })),
      );
      return found.flatMap(({ topic, partitions }) =>
        partitions.map(({ partition, offset }) => ({
          topic: this.topicNamed(topic),
          partition,
          offset: Number(offset),
        })),
      );
    });
  }

  /** Reads the topics' metadata again, so that a partition added since is known. */
  refresh(topics: readonly Topic[]): Promise<void> {
    return this.ask(topics, (cluster) => cluster.refreshMetadata());
  }

  /** For `/readyz`. */
  problem(): Promise<string | undefined> {
    return pTimeout(this.refresh([]), { milliseconds: 2000, message: 'no answer' }).then(
      () => undefined,
      (error: unknown) => `unreachable (${messageOf(error)})`,
    );
  }

  close(): Promise<void> {
    return this.#cluster.disconnect();
  }
}

/**
 * kafkajs shows its cluster to assigners alone. With it an end offset takes one round trip instead of the
 * admin client's three, and a starting offset is committed without joining the group.
 */
function clusterOf(connections: Kafka): Cluster {
  let shown!: Cluster;
  connections.consumer({
    groupId: 'never-joined',
    allowAutoTopicCreation: false,
    partitionAssigners: [
      (context) => {
        shown = context.cluster;
        return kafkajs.PartitionAssigners.roundRobin(context);
      },
    ],
  });
  return shown;
}
