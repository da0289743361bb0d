import { domainToASCII } from 'node:url';
import { z } from 'zod';
import { mustBe } from '../text.js';

const HOST_NAME = /^(?=.{1,253}$)[\w-]+(\.[\w-]+)*$/;
const URL_SYNTAX = /[\s/\\?#%]/;

/** The one spelling under which domains are compared: lower case punycode. Empty if it is no domain. */
export function domainKey(name: string): string {
  if (HOST_NAME.test(name)) return name.toLowerCase();
  const ascii = URL_SYNTAX.test(name) ? '' : domainToASCII(name);
  return HOST_NAME.test(ascii) ? ascii : '';
}

/** A domain as we show it: in its author's script, in lower case, with no final dot. */
export const domainNameSchema = z
  .string(mustBe('a string'))
  .max(1024, { error: 'must be a domain name', abort: true })
  .overwrite((name) => name.toLowerCase().replace(/\.$/, ''))
  .refine((name) => domainKey(name) !== '', 'must be a domain name, such as mail.acme.example');
