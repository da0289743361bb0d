import { join } from 'node:path';
import { type LocalKafka, planKafkaNode, startKafka } from '../../../apps/cli/src/local/kafka.js';

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Three real brokers, which can be stopped, killed and started again in place. */
export async function startCluster(folder: string) {
  const cluster = await Promise.all([1, 2, 3].map(planKafkaNode));
  const running = new Map<number, LocalKafka>();

  async function start(id: number) {
    const node = cluster.find((each) => each.id === id);
    // Long enough that a busy machine does not pass for a dead broker.
    const properties = { 'broker.session.timeout.ms': 6000 };
    running.set(id, await startKafka({ folder: join(folder, `kafka-${id}`), node, cluster, properties }));
  }

  async function end(id: number, signal: 'SIGTERM' | 'SIGKILL') {
    const broker = running.get(id);
    if (!running.delete(id)) return;
    process.kill(broker.pid, signal);
    await broker.ended;
  }

  const ids = cluster.map(({ id }) => id);
  const startAll = () => Promise.all(ids.filter((id) => !running.has(id)).map(start));
  await startAll();
  return {
    ids,
    brokers: running.get(1).brokers,
    stop: (id: number) => end(id, 'SIGTERM'),
    kill: (id: number) => end(id, 'SIGKILL'),
    killAll: () => Promise.all(ids.map((id) => end(id, 'SIGKILL'))),
    startAll,
  };
}
