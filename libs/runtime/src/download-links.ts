import type { Sealed, StoredFile } from '@mlnd/domain';
import type { Keyring } from './keyring.js';

export const LINK_VALID_FOR_MS = 15 * 60_000;
const OWNER = 'attachment';
/** Keeps a link within what servers take as a URL. No file system takes a longer name. */
const MAX_NAME_LENGTH = 255;

type Claims = [expiresAt: number, storageKey: string, filename: string | null, contentType: string | null];

/** Attachments' links. They are sealed, not merely signed, since a `storage_key` is never to be seen. */
export class DownloadLinks {
  constructor(
    private readonly keyring: Keyring,
    private readonly publicUrl: string,
  ) {}

  urlOf({ storageKey, filename, contentType }: StoredFile, now: number): string {
    const claims: Claims = [
      now + LINK_VALID_FOR_MS,
      storageKey,
      filename?.slice(-MAX_NAME_LENGTH) ?? null,
      contentType?.slice(0, MAX_NAME_LENGTH) ?? null,
    ];
    return `${this.publicUrl}/v1/attachments/${this.keyring.seal(JSON.stringify(claims), OWNER)}`;
  }

  /** The file behind the last part of a link, unless that has expired or was altered. */
  fileOf(token: string, now: number): StoredFile | undefined {
    try {
      const [expiresAt, storageKey, filename, contentType] = JSON.parse(
        this.keyring.open(token as Sealed, OWNER),
      ) as Claims;
      return now <= expiresAt ? { storageKey, filename, contentType } : undefined;
    } catch {
      return undefined;
    }
  }
}
