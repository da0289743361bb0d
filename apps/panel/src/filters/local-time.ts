/** A time as a `datetime-local` input holds it: in the browser's zone, with no offset. */
export function toLocalInput(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** A year of five digits is no time to `Date`. It passes as it is, for the API to refuse. */
export const fromLocalInput = (value: string): string => new Date(value).toJSON() ?? value;
