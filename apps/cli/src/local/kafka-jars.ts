import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { locate } from './programs.js';
import { runStep } from './server.js';

export const KAFKA_VERSION = '4.3.2';

const dependency = (group: string, artifact: string, version: string) =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;

// Without a binding for slf4j the broker logs nothing.
const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>kafka</artifactId><version>1</version>
  <dependencies>
    ${dependency('org.apache.kafka', 'kafka_2.13', KAFKA_VERSION)}
    ${dependency('org.slf4j', 'slf4j-simple', '1.7.36')}
  </dependencies>
</project>`;

export const cacheFolder = () =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mailland-webhooks');
const jarsFolder = () => join(cacheFolder(), `kafka-${KAFKA_VERSION}`);

export const hasKafkaJars = () => existsSync(jarsFolder());

/** The folder of Apache Kafka's jars, which Maven fetches once for each user. */
export async function kafkaJars(): Promise<string> {
  if (hasKafkaJars()) return jarsFolder();
  const { mvn } = locate('mvn');
  await mkdir(cacheFolder(), { recursive: true });
  // Each start works in a folder and a Maven repository of its own, and the first to finish wins:
  // Maven's shared repository is not safe between processes, and a rename shows all of the jars or none.
  const scratch = await mkdtemp(join(cacheFolder(), 'fetching-'));
  try {
    await writeFile(join(scratch, 'pom.xml'), POM);
    await runStep({
      name: 'Fetching Kafka with Maven',
      command: [
        mvn,
        '--batch-mode',
        '--strict-checksums',
        '-Dmaven.repo.local=repository',
        '-DoutputDirectory=jars',
        'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies',
      ],
      cwd: scratch,
      logFile: join(cacheFolder(), 'maven.log'),
    });
    await rename(join(scratch, 'jars'), jarsFolder()).catch((error: unknown) => {
      if (!hasKafkaJars()) throw error;
    });
    return jarsFolder();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
