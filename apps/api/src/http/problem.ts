import { STATUS_CODES } from 'node:http';
import { z } from 'zod';

export const PROBLEM_TYPE = 'application/problem+json';

export const problemSchema = z
  .object({
    type: z.literal('about:blank'),
    title: z.string().describe("The status code's name"),
    status: z.int(),
    detail: z.string().describe('What is wrong, for a person to read'),
    field: z.string().optional().describe('The input at fault, such as `url` or `eventTypes[1]`'),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 lays it out' });

interface Particulars {
  field?: string | undefined;
  headers?: Record<string, string>;
}

/** Ends a request with an error. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly particulars: Particulars = {},
  ) {
    // It may quote the request, and a lone surrogate would break the JSON for strict parsers.
    super(detail.toWellFormed());
  }

  get body(): z.output<typeof problemSchema> {
    const { status, message: detail } = this;
    const field = this.particulars.field?.toWellFormed();
    return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail, field };
  }
}

export const invalid = (field: string, fault: string) => new Problem(400, `${field} ${fault}`, { field });

export const notFound = (what: string) => new Problem(404, `There is no ${what}`);

export const unavailable = (detail: string) => new Problem(503, detail, { headers: { 'retry-after': '1' } });

export const notJson = () =>
  new Problem(415, 'Content-Type must be application/json', { field: 'Content-Type' });
