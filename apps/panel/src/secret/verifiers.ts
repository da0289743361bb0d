/** By language. Each is whole, and needs only its standard library. */
export const VERIFIERS = {
  'Node.js': String.raw`import { createHmac, timingSafeEqual } from 'node:crypto';

// header: the request's X-MLND-Signature
export function verify(secret, rawBody, header) {
  const [, t, v1] = /^t=(\d+),v1=([0-9a-f]{64})/.exec(header ?? '') ?? [];
  if (!t || Math.abs(Date.now() / 1000 - t) > 300) return false;
  const mac = createHmac('sha256', secret).update(t + '.').update(rawBody);
  return timingSafeEqual(mac.digest(), Buffer.from(v1, 'hex'));
}`,
  Python: String.raw`import hmac, re, time

# header: the request's X-MLND-Signature
def verify(secret: str, raw_body: bytes, header: str) -> bool:
    match = re.match(r"t=([0-9]{1,12}),v1=([0-9a-f]{64})", header or "")
    if not match or abs(time.time() - int(match[1])) > 300:
        return False
    mac = hmac.new(secret.encode(), match[1].encode() + b"." + raw_body, "sha256")
    return hmac.compare_digest(mac.hexdigest(), match[2])`,
};
