import type { Readable } from 'node:stream';
import { GetObjectCommand, S3Client } from '@aws-sdk/client-s3';
import type { AttachmentStore } from './attachment-store.js';

const NO_SUCH_OBJECT = ['NoSuchKey', 'KeyTooLongError'];

/** A server or proxy may resolve dot segments, and answer a folder's name with a listing. */
const NOT_AN_OBJECT = /(^|[/\\])\.\.?([/\\]|$)|^[/\\]|[/\\]$/;

// The default of 50 would let as many slow downloads hold up all others.
const AGENT = { maxSockets: Infinity };

/** `location` is `s3://bucket/prefix`. Credentials, region and endpoint come from the SDK's usual places. */
export function s3Store(location: string): AttachmentStore {
  const [bucket, ...prefix] = location.slice('s3://'.length).split('/').filter(Boolean);
  const client = new S3Client({
    // Servers other than AWS's seldom have a host name for each bucket, and the SDK has no variable for this.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    // A checksum is known to be wrong only after the client has the bytes.
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      connectionTimeout: 5000,
      // Until the headers arrive; the body may take longer.
      requestTimeout: 10_000,
      throwOnRequestTimeout: true,
      httpAgent: AGENT,
      httpsAgent: AGENT,
    },
  });

  return async (storageKey) => {
    if (NOT_AN_OBJECT.test(storageKey)) return undefined;
    try {
      const command = new GetObjectCommand({ Bucket: bucket, Key: [...prefix, storageKey].join('/') });
      const { Body, ContentLength: size, ETag } = await client.send(command);
      const stream = Body as Readable;
      // SeaweedFS answers for a folder as for an empty object, but with an empty ETag.
      if (size !== 0 || ETag !== '""') return { stream, size };
      stream.destroy();
      return undefined;
    } catch (error) {
      if (error instanceof Error && NO_SUCH_OBJECT.includes(error.name)) return undefined;
      throw error;
    }
  };
}
