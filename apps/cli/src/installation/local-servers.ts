import type { Settings } from '@mlnd/runtime';
import { hasKafkaJars, KAFKA_VERSION, kafkaJars } from '../local/kafka-jars.js';
import { startKafka } from '../local/kafka.js';
import { startPostgres } from '../local/postgres.js';
import { programsFor } from '../local/prerequisites.js';
import { locate } from '../local/programs.js';
import type { Server } from '../local/server.js';
import type { DataFolder } from './data-folder.js';

export interface LocalServer extends Server {
  name: string;
  /** The setting that names it. */
  env: NodeJS.ProcessEnv;
}

async function kafkaIn(folder: DataFolder) {
  const port = await folder.steadyPort('kafka-port');
  const controllerPort = await folder.steadyPort('kafka-controller-port');
  const kafka = await startKafka({ folder: folder.pathOf('kafka'), node: { id: 1, port, controllerPort } });
  return { ...kafka, env: { KAFKA_BROKERS: kafka.brokers } };
}

async function postgresIn(folder: DataFolder) {
  const port = await folder.steadyPort('postgres-port');
  const postgres = await startPostgres({ folder: folder.pathOf('postgres'), port });
  return { ...postgres, env: { DATABASE_URL: postgres.url } };
}

/** Starts whichever of Kafka and Postgres the settings do not name. */
export async function startLocalServers(settings: Settings, folder: DataFolder): Promise<LocalServer[]> {
  const programs = programsFor(process.env).filter((program) => program !== 'mvn' || !hasKafkaJars());
  locate(...programs);
  if (programs.includes('mvn')) {
    console.log(`Fetching Apache Kafka ${KAFKA_VERSION} with Maven, once for this user...`);
    await kafkaJars();
  }
  const wanted = [
    ...(settings.KAFKA_BROKERS ? [] : [{ name: 'Kafka', start: kafkaIn }]),
    ...(settings.DATABASE_URL ? [] : [{ name: 'Postgres', start: postgresIn }]),
  ];
  if (wanted.length > 0)
    console.log(`Starting ${wanted.map(({ name }) => name).join(' and ')} in ${folder.path}...`);
  return Promise.all(wanted.map(async ({ name, start }) => ({ ...(await start(folder)), name })));
}
