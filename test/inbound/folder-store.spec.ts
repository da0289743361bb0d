import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, readFile, readlink, realpath, symlink, truncate } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { parse } from 'content-disposition';
import { expect } from 'vitest';
import { testsOn } from '../support/tests-on.js';
import { download, linkTo, ODD_KEYS, store, storeOf } from './mail.js';

const it = testsOn({ roles: ['api'] });

it('gives a file byte for byte, with its name, type and size', async ({ mlnd }) => {
  const content = randomBytes(300_000);
  await store(mlnd, '2027/invoice', content);
  const link = linkTo(mlnd, '2027/invoice', {
    filename: 'March invoice.pdf',
    contentType: 'application/pdf',
  });
  const headers = {
    'content-type': 'application/pdf',
    'content-length': '300000',
    'content-disposition': 'attachment; filename="March invoice.pdf"',
    'cache-control': 'no-store',
  };
  const answer = await download(link);
  expect(answer).toMatchObject({ status: 200, headers });
  expect(answer.bytes.equals(content)).toBe(true);
  expect(await download(link, 'HEAD')).toMatchObject({ status: 200, headers, text: '' });
});

it('finds files under odd keys, and empty ones', async ({ mlnd }) => {
  for (const [key, text] of [...ODD_KEYS.map((each) => [each, each]), ['empty', '']]) {
    await store(mlnd, key, text);
    expect(await download(linkTo(mlnd, key))).toMatchObject({ status: 200, text });
  }
});

it('keeps any file name, and lets none add a header', async ({ mlnd }) => {
  await store(mlnd, 'named', 'x');
  for (const filename of ['فاکتور 🎉.pdf', 'a"b\\c;d', 'a\r\nSet-Cookie: a=b', '\0', '%41', 'é', '\ud800']) {
    const { status, headers } = await download(linkTo(mlnd, 'named', { filename }));
    expect([status, headers['set-cookie']]).toEqual([200, undefined]);
    expect(parse(headers['content-disposition'])).toMatchObject({
      type: 'attachment',
      parameters: { filename: filename.toWellFormed() },
    });
  }
  const long = await download(linkTo(mlnd, 'named', { filename: `${'🎉'.repeat(5000)}.docx` }));
  expect(parse(long.headers['content-disposition']).parameters.filename).toMatch(/🎉\.docx$/);
});

it('serves nothing that a browser would show or run', async ({ mlnd }) => {
  await store(mlnd, 'page', '<script>alert(1)</script>');
  const active = ['TEXT/HTML', 'image/svg+xml', 'text/javascript', 'text/css', 'image/png, text/html'];
  for (const contentType of [...active, null, 'a/b\r\nX: y', 'متن']) {
    expect((await download(linkTo(mlnd, 'page', { contentType }))).headers, contentType).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'content-security-policy': expect.stringContaining('sandbox'),
      'x-content-type-options': 'nosniff',
    });
  }
});

it('answers 404 for all but a regular file inside the store', async ({ mlnd }) => {
  const inStore = (name) => join(storeOf(mlnd), name);
  await store(mlnd, 'folder/file', 'inside');
  const outside = await store(mlnd, '../attachments-next-door/file', 'outside');
  await symlink(outside, inStore('file-link'));
  await symlink('../attachments-next-door', inStore('folder-link'));
  await symlink('loop', inStore('loop'));
  await symlink('folder/file', inStore('inner-link'));
  execFileSync('mkfifo', [inStore('pipe')]);

  const escapes = ['file-link', 'folder-link/file', '../attachments-next-door/file', outside];
  for (const key of [...escapes, 'gone', '.', 'folder', 'folder/file/x', 'loop', 'pipe', 'x'.repeat(1024)]) {
    const { status, headers, text } = await download(linkTo(mlnd, key));
    expect([status, headers['content-disposition']], key).toEqual([404, undefined]);
    expect(JSON.parse(text).detail).toBe('The attachment is not in the store');
  }
  expect((await download(linkTo(mlnd, 'inner-link'))).text).toBe('inside');
});

it('answers 403 for a link that has expired or was altered anywhere', async ({ mlnd }) => {
  await store(mlnd, 'guarded', 'x');
  const madeAgo = (minutes) => linkTo(mlnd, 'guarded', {}, Date.now() - minutes * 60_000);
  const link = madeAgo(12);
  expect((await download(link)).status).toBe(200);

  const refused = [madeAgo(15.01), `${link}A`, link.slice(0, -1), `${mlnd.url}/v1/attachments/%00`];
  for (let at = link.lastIndexOf('/') + 1; at < link.length; at++) {
    refused.push(link.slice(0, at) + (link[at] === 'a' ? 'b' : 'a') + link.slice(at + 1));
  }
  for (const url of refused) expect((await download(url)).status, url).toBe(403);
});

it('streams 500 MB in flat memory', async ({ mlnd, skip }) => {
  skip(process.platform !== 'linux', 'It reads the peak from /proc');
  await truncate(await store(mlnd, 'large', ''), 500_000_000);
  const status = `/proc/${mlnd.running('api')[0].pid}/status`;
  const peak = async () => 1024 * Number(/VmHWM:\s*(\d+)/.exec(await readFile(status, 'utf8'))[1]);
  const before = await peak();

  let bytes = 0;
  for await (const chunk of (await fetch(linkTo(mlnd, 'large'))).body) bytes += chunk.length;
  expect(bytes).toBe(500_000_000);
  expect((await peak()) - before).toBeLessThan(200_000_000);
});

it('closes the file when its client hangs up', async ({ mlnd, skip }) => {
  skip(process.platform !== 'linux', 'It counts open files in /proc');
  const path = await realpath(await store(mlnd, 'huge', ''));
  await truncate(path, 2 ** 32);
  const descriptors = `/proc/${mlnd.running('api')[0].pid}/fd`;
  async function timesOpen() {
    const names = await readdir(descriptors);
    const targets = await Promise.all(names.map((name) => readlink(join(descriptors, name)).catch(() => '')));
    return targets.filter((target) => target === path).length;
  }

  const start = () => get(linkTo(mlnd, 'huge'), { agent: false }).on('error', () => {});
  const requests = Array.from({ length: 5 }, start);
  await Promise.all(requests.map((request) => once(request, 'response')));
  expect(await timesOpen()).toBe(5);

  for (const request of requests) request.destroy();
  for (const hasty of Array.from({ length: 20 }, start)) hasty.on('finish', () => hasty.destroy());
  await download(linkTo(mlnd, 'huge'), 'HEAD');
  await expect.poll(timesOpen).toBe(0);
  // Node says so when it is the garbage collector that closes a file.
  expect(mlnd.running('api')[0].stderr).not.toContain('garbage collection');
});
