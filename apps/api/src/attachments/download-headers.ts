import type { StoredFile } from '@mlnd/domain';
import { create as contentDisposition } from 'content-disposition';

const PLAIN_TYPE = /^[\w.+-]+\/[\w.+-]+(; ?charset=[\w-]+)?(?=\s*(;|$))/i;

/** `Content-Disposition` does not stop a page on our origin from loading these as its script or style. */
const ACTIVE_TYPE = /html|[/+]xml\b|xsl|script|css|wasm|^multipart\//i;

function safeTypeOf(contentType: string | null): string {
  const [type] = PLAIN_TYPE.exec(contentType ?? '') ?? [];
  return type && !ACTIVE_TYPE.test(type) ? type : 'application/octet-stream';
}

/** Whoever sent the mail chose the file's name and type. Whatever they are, a browser saves it and runs nothing. */
export const downloadHeadersOf = ({ filename, contentType }: StoredFile) => ({
  'content-type': safeTypeOf(contentType),
  'content-disposition': contentDisposition(filename?.toWellFormed()),
  'content-security-policy': "default-src 'none'; sandbox",
});
