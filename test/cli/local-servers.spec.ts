import { once } from 'node:events';
import { connect, createServer } from 'node:tls';
import pg from 'pg';
import { expect, inject, it, onTestFinished } from 'vitest';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';

it('lets nobody into the local Postgres without its password', async () => {
  const url = new URL(inject('postgresUrl'));
  const client = new pg.Client(url.href);
  await client.connect();
  onTestFinished(() => client.end());
  expect((await client.query('SHOW listen_addresses')).rows).toEqual([{ listen_addresses: '127.0.0.1' }]);

  url.password = 'guess';
  await expect(new pg.Client(url.href).connect()).rejects.toThrow('password authentication failed');
});

it('makes a certificate that holds for its names and no others', async () => {
  const { ca, ...identity } = await makeCertificate(['hooks.example', '127.0.0.1']);
  const server = createServer(identity, (socket) => socket.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const handshake = (servername) =>
    once(
      connect({ host: '127.0.0.1', port: server.address().port, ca, servername }).resume(),
      'secureConnect',
    );

  await handshake('hooks.example');
  await handshake(undefined);
  await expect(handshake('other.example')).rejects.toThrow("does not match certificate's altnames");
});
