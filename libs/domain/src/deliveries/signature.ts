import { createHmac, type KeyObject, timingSafeEqual } from 'node:crypto';

const SIGNATURE_TOLERANCE_S = 300;

const digestOf = (secret: string | KeyObject, time: string, body: Uint8Array | string) =>
  createHmac('sha256', secret).update(`${time}.`).update(body).digest('hex');

/** The value of `X-MLND-Signature`. */
export function sign(secret: string | KeyObject, body: Uint8Array | string, nowMs: number): string {
  const time = String(Math.floor(nowMs / 1000));
  return `t=${time},v1=${digestOf(secret, time, body)}`;
}

/** What a receiver does with that header. */
export function isSignedBy(
  secret: string,
  body: Uint8Array | string,
  header: unknown,
  nowMs: number,
): boolean {
  const [, time, given] = /^t=(\d+),v1=([0-9a-f]{64})(,|$)/.exec(String(header)) ?? [];
  if (!time || !given || Math.abs(nowMs / 1000 - Number(time)) > SIGNATURE_TOLERANCE_S) return false;
  return timingSafeEqual(Buffer.from(given), Buffer.from(digestOf(secret, time, body)));
}
