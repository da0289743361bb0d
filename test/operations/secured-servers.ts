import { chown, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';
import { planKafkaNode, startKafka } from '../../apps/cli/src/local/kafka.js';
import { startPostgres } from '../../apps/cli/src/local/postgres.js';
import { freePort } from '../../apps/cli/src/local/ports.js';

export const ACCOUNT = { username: 'service', password: 'the-right-password' };

/** Its plain listener is the administrator's. On the other, the account may do only what an ACL allows. */
async function securedKafka(folder: string, { key, cert }) {
  const [node, port] = [await planKafkaNode(1), await freePort()];
  const { username, password } = ACCOUNT;
  const scram = 'org.apache.kafka.common.security.scram.ScramLoginModule required;';
  const kafka = await startKafka({
    folder,
    node,
    properties: {
      listeners: `PLAINTEXT://127.0.0.1:${node.port},CONTROLLER://127.0.0.1:${node.controllerPort},SASL_SSL://127.0.0.1:${port}`,
      'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL',
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.key': key,
      'ssl.keystore.certificate.chain': cert,
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      'listener.name.sasl_ssl.plain.sasl.jaas.config': `org.apache.kafka.common.security.plain.PlainLoginModule required user_${username}="${password}";`,
      'listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config': scram,
      'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': scram,
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'super.users': 'User:ANONYMOUS',
    },
    formatArguments: [256, 512].flatMap((bits) => [
      '--add-scram',
      `SCRAM-SHA-${bits}=[name=${username},password=${password}]`,
    ]),
  });
  return { ...kafka, securedBrokers: `127.0.0.1:${port}` };
}

/** The account is let in over TLS only. */
async function securedPostgres(folder: string, { key, cert }) {
  await (await startPostgres({ folder })).stop();
  const data = join(folder, 'data');
  const { uid, gid } = await stat(data);
  const rules = await readFile(join(data, 'pg_hba.conf'), 'utf8');
  const files = {
    'server.key': key,
    'server.crt': cert,
    'pg_hba.conf': `hostnossl all ${ACCOUNT.username} all reject\n${rules}`,
  };
  for (const [name, text] of Object.entries(files)) {
    await writeFile(join(data, name), text, { mode: 0o600 });
    await chown(join(data, name), uid, gid);
  }
  return startPostgres({ folder, settings: { ssl: 'on', fsync: 'off' } });
}

export async function startSecuredServers() {
  const folder = await mkdtemp(join(tmpdir(), 'mlnd-secured-'));
  const certificate = await makeCertificate(['127.0.0.1', 'localhost']);
  const caFile = join(folder, 'ca.pem');
  await writeFile(caFile, certificate.ca);
  const [kafka, postgres] = await Promise.all([
    securedKafka(join(folder, 'kafka'), certificate),
    securedPostgres(join(folder, 'postgres'), certificate),
  ]);
  async function close() {
    process.kill(kafka.pid, 'SIGKILL');
    await Promise.all([kafka.ended, postgres.stop()]);
    await rm(folder, { recursive: true, force: true });
  }
  return { kafka, postgres, caFile, close };
}
