const STRING_OR_BREAK = /"[^"\\]*(?:\\[^][^"\\]*)*"?|[\r\n]+/g;

/**
 * A record as one line of a file. A line break between JSON's tokens becomes a space, and one inside a string
 * becomes the escape that it should have been. Latin-1 keeps every other byte as it is, UTF-8 or not.
 */
export function oneLine(record: Buffer): Buffer {
  const line = record
    .toString('latin1')
    .replaceAll(STRING_OR_BREAK, (found) =>
      found.startsWith('"') ? found.replaceAll('\n', '\\n').replaceAll('\r', '\\r') : ' ',
    );
  return Buffer.from(`${line}\n`, 'latin1');
}
