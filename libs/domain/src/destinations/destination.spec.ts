import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allowListSchema } from './allow-list.js';
import { admitAddresses, readDestination } from './destination.js';

describe('a destination is HTTPS, on port 443, at a public address', () => {
  it.each([
    ['https://Example.com', { host: 'example.com', port: 443, path: '/', literal: undefined }],
    ['https://example.com:443/a%2Fb?c=%20#d', { authority: 'example.com', path: '/a%2Fb?c=%20' }],
    ['https://bücher.example/h', { host: 'xn--bcher-kva.example', authority: 'xn--bcher-kva.example' }],
    ['https://my_app.example.com./', { host: 'my_app.example.com' }],
    ['https://0x08.8.2056/', { literal: ['8.8.8.8'] }],
    ['https://[2606:4700::1]/', { literal: ['2606:4700::1'], authority: '[2606:4700::1]' }],
  ])('accepts %s', (url, destination) => expect(readDestination(url, [])).toMatchObject(destination));

  it.each([
    ['', 'malformed'],
    ['example.com/h', 'malformed'],
    ['https://exa\nmple.com/', 'malformed'],
    ['https://example.com/\0', 'malformed'],
    ['https://a..example/', 'malformed'],
    ['https://*.example.com/', 'malformed'],
    [`https://${'a'.repeat(64)}.example/`, 'malformed'],
    ['http://example.com/', 'not-https'],
    ['https://kim@example.com/', 'credentials'],
    ['https://:pass@example.com/', 'credentials'],
    ['https://example.com:8443/', 'port'],
    ['https://example.com:0/', 'port'],
    ['https://8.8.8.8:80/', 'port'],
    ['https://0x7f.1/', 'loopback'],
    ['https://2130706433/', 'loopback'],
    ['https://0177.0.0.1./', 'loopback'],
    ['https://①②⑦.0.0.1/', 'loopback'],
    ['https://[::ffff:a00:1]/', 'private'],
    ['https://0/', 'reserved'],
  ])('refuses %j as %s', (url, refusal) => expect(readDestination(url, [])).toBe(refusal));

  it('takes a URL of 2,048 characters and no more', () => {
    const url = 'https://example.com/'.padEnd(2048, 'a');
    expect(readDestination(url, [])).toMatchObject({ href: url });
    expect(readDestination(`${url}a`, [])).toBe('too-long');
  });

  it('gives, for any text, a refusal or a path that is safe to put on the wire', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        const destination = readDestination(text, [], 'https://example.com/a/b');
        expect(typeof destination === 'string' ? '/' : destination.path).toMatch(/^\/[!-~]*$/);
      }),
    );
  });

  it('keeps only the public addresses of a mixed answer', () => {
    expect(admitAddresses(['10.0.0.1', '8.8.8.8', '::1'], 443, [])).toEqual(['8.8.8.8']);
    expect(admitAddresses(['10.0.0.1', '::1'], 443, [])).toBe('private');
  });
});

describe('the allow list is an exception to address and port only', () => {
  const allow = allowListSchema.parse(['127.0.0.1:8443', '10.2.0.0/16:443', '[::1]:9443']);

  it.each(['127.0.0.1:8443', '10.2.255.255', '[::1]:9443', 'any.example:8443'])('opens %s', (authority) =>
    expect(readDestination(`https://${authority}/`, allow)).toMatchObject({ authority }),
  );

  it.each([
    ['https://127.0.0.1/', 'loopback'],
    ['https://127.0.0.2:8443/', 'loopback'],
    ['https://[::1]:8443/', 'loopback'],
    ['https://10.3.0.0/', 'private'],
    ['https://8.8.8.8:8443/', 'port'],
    ['http://127.0.0.1:8443/', 'not-https'],
    ['https://kim@127.0.0.1:8443/', 'credentials'],
  ])('still refuses %s as %s', (url, refusal) => expect(readDestination(url, allow)).toBe(refusal));

  it("opens its port only for a name's allowed addresses", () => {
    expect(admitAddresses(['8.8.8.8', '127.0.0.1', '::1'], 8443, allow)).toEqual(['127.0.0.1']);
  });

  it.each(['localhost:8443', '127.0.0.1', '127.1:443', '10.0.0.0/33:443', '10.0.0.1:0'])(
    'does not take the entry %s',
    (entry) => expect(allowListSchema.safeParse([entry]).error?.message).toContain('must look like'),
  );
});
