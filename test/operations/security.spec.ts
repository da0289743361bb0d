import kafkajs from 'kafkajs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventually } from '../support/eventually.js';
import { prepareInstallation } from '../support/installation.js';
import { freePort } from '../../apps/cli/src/local/ports.js';
import { startReceiver } from '../support/receiver.js';
import { codeIn } from './manual.js';
import { ACCOUNT, startSecuredServers } from './secured-servers.js';

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;
const WRONG_PASSWORD = 'the-wrong-password';

let servers, receiver, mlnd, secured;

beforeAll(async () => {
  [servers, receiver] = await Promise.all([startSecuredServers(), startReceiver()]);
  const { kafka, postgres, caFile } = servers;
  mlnd = await prepareInstallation({
    kafkaBrokers: kafka.brokers,
    postgresUrl: postgres.url,
    reaches: [receiver],
  });
  await mlnd.sql(`CREATE ROLE ${ACCOUNT.username} LOGIN PASSWORD '${ACCOUNT.password}'`);
  secured = {
    KAFKA_BROKERS: kafka.securedBrokers,
    KAFKA_TLS_CA_FILE: caFile,
    KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
    KAFKA_SASL_USERNAME: ACCOUNT.username,
    KAFKA_SASL_PASSWORD: ACCOUNT.password,
  };
}, 300_000);

afterAll(async () => {
  await mlnd?.close();
  await Promise.all([servers?.close(), receiver?.close()]);
});

const databaseUrl = (changes = {}) =>
  Object.assign(new URL(mlnd.env.DATABASE_URL), ACCOUNT, {
    hostname: 'localhost',
    search: `sslmode=verify-full&sslrootcert=${servers.caFile}`,
    ...changes,
  }).href;

const allow = (resource, prefix, ...operations) =>
  mlnd.kafka.administer((admin) =>
    admin.createAcls({
      acl: operations.map((operation) => ({
        resourceType: AclResourceTypes[resource],
        resourceName: mlnd.env.MLND_TOPIC_PREFIX + prefix,
        resourcePatternType: ResourcePatternTypes.PREFIXED,
        principal: `User:${ACCOUNT.username}`,
        host: '*',
        operation: AclOperationTypes[operation],
        permissionType: AclPermissionTypes.ALLOW,
      })),
    }),
  );

async function expectOneLine(command, settings, cause) {
  const { code, stdout, stderr } = await mlnd.run([command], { ...secured, ...settings });
  expect({ code, stdout, stderr }).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^mlnd: .*\n$/),
  });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/the-\w+-password/);
}

describe('with accounts that may create and alter nothing', () => {
  it('names the topics, and then the ACL, that an administrator has still to make', async () => {
    await expectOneLine('migrate', {}, /may not create topics.*\.commands, .*\.notifications$/m);

    const topics = /in ([^;]+);/.exec(codeIn('operating.md', 'sh', 'kafka-topics.sh'))[1].split(/[\s\\]+/);
    await mlnd.kafka.administer((admin) =>
      admin.createTopics({
        waitForLeaders: false,
        topics: topics.map((topic) => ({
          topic: mlnd.env.MLND_TOPIC_PREFIX + topic,
          numPartitions: 2,
          configEntries: [
            { name: 'cleanup.policy', value: topic === 'webhooks' ? 'compact' : 'delete' },
            { name: 'max.message.bytes', value: '4194304' },
          ],
        })),
      }),
    );
    await allow('TOPIC', '', 'READ', 'WRITE', 'DESCRIBE_CONFIGS');
    await eventually(() => expectOneLine('migrate', {}, /denies this account the group .*mlnd-router/));
    await expectOneLine('dispatcher', {}, /denies this account the group/);
    await allow('GROUP', 'mlnd-', 'READ');
  }, 240_000);

  it('delivers over TLS with each SASL mechanism, on the ACLs and grants of the manual', async () => {
    expect(await mlnd.run(['migrate'], secured)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('may not alter'),
    });
    await mlnd.sql(codeIn('operating.md', 'sql', 'GRANT'));
    const restricted = { ...secured, DATABASE_URL: databaseUrl() };
    await Promise.all([
      mlnd.start('api', { ...restricted, KAFKA_SASL_MECHANISM: 'PLAIN' }),
      mlnd.start('projector', { ...restricted, KAFKA_SASL_MECHANISM: 'scram-sha-256' }),
      mlnd.start('dispatcher', restricted),
    ]);

    const [tenant, endpoint] = [await mlnd.tenant(), receiver.endpoint(503, 200)];
    const webhook = await tenant.createWebhook({ url: endpoint.url });
    await tenant.emit();
    expect(await tenant.rows(webhook, 2)).toMatchObject([{ success: false }, { success: true }]);
    for (const command of ['migrate', 'status', 'dead-letters']) {
      expect(await mlnd.run([command], restricted)).toMatchObject({ code: 0 });
    }
  }, 240_000);
});

describe('one line names the cause', () => {
  it.for([
    [{ KAFKA_SASL_PASSWORD: WRONG_PASSWORD }, /SCRAM.*Authentication failed.*check the KAFKA_SASL_/],
    [{ KAFKA_SASL_PASSWORD: WRONG_PASSWORD, KAFKA_SASL_MECHANISM: 'plain' }, /Invalid username or password/],
    [{ KAFKA_SASL_PASSWORD: '' }, /KAFKA_SASL_PASSWORD is not set/],
    [{ KAFKA_SASL_MECHANISM: 'gssapi' }, /KAFKA_SASL_MECHANISM: must be PLAIN/],
    [{ KAFKA_SASL_MECHANISM: '', KAFKA_SASL_USERNAME: '', KAFKA_SASL_PASSWORD: '' }, /suit this listener/],
    [{ KAFKA_TLS_CA_FILE: '', KAFKA_TLS: 'true' }, /certificate.*check KAFKA_TLS_CA_FILE/],
    [{ KAFKA_TLS_CA_FILE: '' }, /suit this listener/],
    [{ KAFKA_TLS_CA_FILE: 'absent.pem' }, /Cannot read KAFKA_TLS_CA_FILE/],
    [{ KAFKA_BROKERS: '127.0.0.1:99999' }, /KAFKA_BROKERS: must be host:port/],
  ])('of a refusal by Kafka under %j', ([settings, cause]) => expectOneLine('dead-letters', settings, cause));

  it.for([
    ['api', { password: WRONG_PASSWORD }, /DATABASE_URL: password authentication failed/],
    ['projector', { search: '' }, /DATABASE_URL: pg_hba.conf rejects/],
    ['reseal', { search: 'sslmode=verify-full' }, /DATABASE_URL: .*certificate/],
    ['rebuild', { search: 'sslrootcert=absent.pem' }, /DATABASE_URL: .*absent.pem/],
    ['migrate', { password: 'the-100%-password' }, /DATABASE_URL: is not a valid URL/],
  ])('of a refusal of %s by Postgres under %j', ([command, changes, cause]) =>
    expectOneLine(command, { DATABASE_URL: databaseUrl(changes) }, cause),
  );

  it("after a library's warning, which a role logs as JSON", async () => {
    const { stderr } = await mlnd.run(['projector'], {
      ...secured,
      DATABASE_URL: databaseUrl({ search: 'sslmode=require' }),
    });
    const [warning, last] = stderr.split('\n');
    expect(JSON.parse(warning)).toMatchObject({ level: 'warn', msg: expect.stringContaining('verify-full') });
    expect(last).toMatch(/^mlnd: .*certificate/);
  });

  it('of a server that does not listen', async () => {
    const port = await freePort();
    await expectOneLine('dispatcher', { KAFKA_BROKERS: `localhost:${port}` }, /Kafka at .*ECONNREFUSED/);
    await expectOneLine('projector', { DATABASE_URL: databaseUrl({ port }) }, /DATABASE_URL: .*ECONNREFUSED/);
    const { code, stdout } = await mlnd.run(['status', '--json'], { KAFKA_BROKERS: `127.0.0.1:${port}` });
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({
      code: 1,
      problems: [expect.stringContaining('ECONNREFUSED')],
      dispatchers: null,
      webhooks: { active: 1 },
    });
  });
});
