/** By language. Each needs only its standard library, and a test keeps it the same as in docs/receiving.md. */
export const VERIFIERS = {
  'Node.js': String.raw`import { createHmac, timingSafeEqual } from 'node:crypto';

export function verify(body, header, secret, now = Date.now() / 1000) {
  const [, time, given] = /^t=(\d+),v1=([0-9a-f]{64})(,|$)/.exec(header) ?? [];
  if (!given || Math.abs(now - Number(time)) > 300) return false;
  const expected = createHmac('sha256', secret).update(time).update('.').update(body);
  return timingSafeEqual(Buffer.from(given, 'hex'), expected.digest());
}`,
  Python: String.raw`import hmac
import re
import time


def verify(body: bytes, header: str, secret: str, now=None) -> bool:
    match = re.match(r"t=([0-9]{1,12}),v1=([0-9a-f]{64})(,|$)", header or "")
    if not match or abs((now or time.time()) - int(match[1])) > 300:
        return False
    expected = hmac.new(secret.encode(), match[1].encode() + b"." + body, "sha256")
    return hmac.compare_digest(match[2], expected.hexdigest())`,
  Go: String.raw`package webhooks

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"
	"time"
)

var signature = regexp.MustCompile("^t=([0-9]{1,12}),v1=([0-9a-f]{64})(,|$)")

func Verify(body []byte, header, secret string, now time.Time) bool {
	match := signature.FindStringSubmatch(header)
	if match == nil {
		return false
	}
	seconds, _ := strconv.ParseInt(match[1], 10, 64)
	if now.Sub(time.Unix(seconds, 0)).Abs() > 300*time.Second {
		return false
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(match[1] + "."))
	mac.Write(body)
	return hmac.Equal([]byte(match[2]), []byte(hex.EncodeToString(mac.Sum(nil))))
}`,
  PHP: String.raw`<?php
function verify(string $body, string $header, string $secret, ?int $now = null): bool
{
    if (!preg_match('/^t=(\d{1,12}),v1=([0-9a-f]{64})(,|$)/', $header, $match)) return false;
    if (abs(($now ?? time()) - (int) $match[1]) > 300) return false;
    return hash_equals(hash_hmac('sha256', "$match[1].$body", $secret), $match[2]);
}`,
};
