import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { kafkaJars } from './kafka-jars.js';
import { freePort, LOOPBACK } from './ports.js';
import { locate } from './programs.js';
import { runStep, type Server, startServer } from './server.js';

/** One member of a KRaft cluster, both broker and controller. */
export interface KafkaNode {
  id: number;
  port: number;
  controllerPort: number;
}

export interface KafkaOptions {
  /** Holds the node's data, settings and log. */
  folder: string;
  /** By default a lone node on free ports. Give the same again to restart it in place. */
  node?: KafkaNode;
  /** Every member, `node` included. Start them together: none is ready without a majority. */
  cluster?: KafkaNode[];
  /** Broker settings, which replace ours. */
  properties?: Record<string, string | number | boolean>;
  /** More arguments for `kafka-storage format`, such as `--add-scram`. */
  formatArguments?: string[];
}

export interface LocalKafka extends Server {
  node: KafkaNode;
  /** The value for `KAFKA_BROKERS`. */
  brokers: string;
}

/** Clusters are told apart by their ports, so one id serves them all. */
const CLUSTER_ID = 'bWFpbGxhbmQtd2ViaG9vaw';

const JVM_FLAGS = [
  '-Xms256m',
  '-Xmx512m',
  // The serial collector stood still for 20 to 60 ms every few seconds. This one costs a delivery 6 µs more.
  '-XX:+UseZGC',
  '-XX:SoftMaxHeapSize=256m',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Dorg.slf4j.simpleLogger.showDateTime=true',
  "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
  '-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info',
];

export const planKafkaNode = async (id: number): Promise<KafkaNode> => ({
  id,
  port: await freePort(),
  controllerPort: await freePort(),
});

function defaultProperties(node: KafkaNode, cluster: KafkaNode[]) {
  const replicas = Math.min(cluster.length, 3);
  const majority = Math.floor(replicas / 2) + 1;
  return {
    'process.roles': 'broker,controller',
    'node.id': node.id,
    'controller.quorum.voters': cluster.map((each) => `${each.id}@${LOOPBACK}:${each.controllerPort}`).join(),
    'controller.listener.names': 'CONTROLLER',
    listeners: `PLAINTEXT://${LOOPBACK}:${node.port},CONTROLLER://${LOOPBACK}:${node.controllerPort}`,
    // Relative, because a path would need escaping here, and a comma in it would make it a list.
    'log.dirs': 'data',
    'auto.create.topics.enable': false,
    'min.insync.replicas': majority,
    'offsets.topic.replication.factor': replicas,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': replicas,
    'transaction.state.log.min.isr': majority,
    'transaction.state.log.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    // Back after `kill -9` in 6 s, not 13.
    'broker.session.timeout.ms': 2000,
    'broker.heartbeat.interval.ms': 500,
    // The default takes 128 MiB of the heap.
    'log.cleaner.dedupe.buffer.size': 16 * 1024 * 1024,
    // Kafka trusts replicas and never syncs. With none, this bounds what a power cut takes to about a second.
    ...(replicas === 1 && { 'log.flush.interval.ms': 500, 'log.flush.scheduler.interval.ms': 500 }),
  };
}

/** Starts Apache Kafka on loopback, on whatever data the folder already holds. */
export async function startKafka(options: KafkaOptions): Promise<LocalKafka> {
  const { java } = locate('java');
  const jvm = [java, ...JVM_FLAGS, '-cp', join(await kafkaJars(), '*')];
  const node = options.node ?? (await planKafkaNode(1));
  const cluster = options.cluster ?? [node];
  const cwd = resolve(options.folder);
  const place = { cwd, logFile: join(cwd, 'kafka.log') };

  const properties = Object.entries({ ...defaultProperties(node, cluster), ...options.properties });
  const lines = properties.map(([key, value]) => `${key}=${String(value).replaceAll('\n', '\\n')}\n`);
  await mkdir(cwd, { recursive: true, mode: 0o700 });
  await writeFile(join(cwd, 'server.properties'), lines.join(''), { mode: 0o600 });

  if (!existsSync(join(cwd, 'data', 'meta.properties'))) {
    const format = ['format', '--cluster-id', CLUSTER_ID, '--config', 'server.properties'];
    await runStep({
      ...place,
      name: "Formatting Kafka's storage",
      command: [...jvm, 'kafka.tools.StorageTool', ...format, ...(options.formatArguments ?? [])],
    });
  }
  const server = await startServer({
    ...place,
    name: 'Starting Kafka',
    command: [...jvm, 'kafka.Kafka', 'server.properties'],
    readyLine: 'Kafka Server started',
    stopSignal: 'SIGTERM',
  });
  return { ...server, node, brokers: cluster.map(({ port }) => `${LOOPBACK}:${port}`).join() };
}
