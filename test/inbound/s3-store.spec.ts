import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { install } from '../support/installation.js';
import { canRunS3, startS3 } from '../support/s3-server.js';
import { download, linkTo, ODD_KEYS } from './mail.js';

if (!canRunS3)
  console.warn('Skipping the S3 tests: they fetch SeaweedFS with micromamba, which is not on the PATH');

describe.runIf(canRunS3)('attachments in S3', () => {
  let s3, mlnd;
  let isDown = false;
  /** The API reaches S3 through this, so that its connections can be counted and refused. */
  const connections = new Set();
  const relay = createServer((socket) => {
    if (isDown) return void socket.destroy();
    connections.add(socket);
    pipeline(socket, connect(s3.port, '127.0.0.1'), socket, () => connections.delete(socket));
  });

  beforeAll(async () => {
    s3 = await startS3('mail');
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    // A host name, since for an address the SDK picks path style by itself.
    const AWS_ENDPOINT_URL = `http://localhost:${relay.address().port}`;
    const settings = { ...s3.env, AWS_ENDPOINT_URL, MLND_ATTACHMENT_STORE: 's3://mail/in/bound/' };
    mlnd = await install({ roles: ['api'], settings });
  }, 600_000);

  afterAll(async () => {
    await mlnd?.close();
    relay.close();
    await s3?.close();
  });

  it('gives an object under the prefix byte for byte, with the headers of its mail', async () => {
    const content = randomBytes(300_000);
    await s3.put('in/bound/2027/photo', content);
    const answer = await download(
      linkTo(mlnd, '2027/photo', { filename: 'a.png', contentType: 'image/png' }),
    );
    expect(answer).toMatchObject({
      status: 200,
      headers: { 'content-type': 'image/png', 'content-length': '300000' },
    });
    expect(answer.bytes.equals(content)).toBe(true);
  });

  it('finds objects under odd keys, and empty ones', async () => {
    for (const [key, text] of [...ODD_KEYS.map((each) => [each, each]), ['empty', '']]) {
      await s3.put(`in/bound/${key}`, text);
      expect(await download(linkTo(mlnd, key)), key).toMatchObject({ status: 200, text });
    }
  });

  it('answers 404 for all but an object under the prefix', async () => {
    for (const key of ['in/secret', 'in/bound-next-door/secret', 'secret', 'in/bound/folder/file']) {
      await s3.put(key, 'x');
    }
    const escapes = ['../secret', '..\\secret', 'folder/../../secret', '%2e%2e/secret', '..%2fsecret'];
    const others = ['secret', '/secret', '-next-door/secret', '.', 'folder', 'folder/', 'é'.repeat(1024)];
    for (const key of [...escapes, ...others]) {
      expect.soft((await download(linkTo(mlnd, key))).status, key.slice(0, 30)).toBe(404);
    }
  });

  it('serves others while 60 clients stall, and lets go of S3 when those hang up', async () => {
    await s3.put('in/bound/large', Buffer.alloc(32 * 1024 * 1024));
    await s3.put('in/bound/small', 'small');
    const requests = Array.from({ length: 60 }, () =>
      get(linkTo(mlnd, 'large'), { agent: false }).on('error', () => {}),
    );
    await Promise.all(requests.map((request) => once(request, 'response')));
    expect(connections.size).toBeGreaterThanOrEqual(60);
    expect((await download(linkTo(mlnd, 'small'))).text).toBe('small');

    for (const request of requests) request.destroy();
    await expect.poll(() => connections.size).toBeLessThanOrEqual(1);
  });

  it('breaks off a download that S3 breaks off, and answers 503 until S3 is back', async () => {
    await s3.put('in/bound/cut', Buffer.alloc(32 * 1024 * 1024));
    const link = linkTo(mlnd, 'cut');
    const started = await fetch(link);
    isDown = true;
    for (const socket of connections) socket.destroy();
    await expect(started.arrayBuffer()).rejects.toThrow('terminated');
    expect(await download(link)).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });

    isDown = false;
    expect((await download(link, 'HEAD')).status).toBe(200);
  });
});
