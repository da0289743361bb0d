export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
    /** The input at fault, such as `eventTypes[1]`. */
    readonly field?: string,
  ) {
    super(detail);
  }
}

export const isNotFound = (error: unknown) => error instanceof ApiError && error.status === 404;

/** Whether the same request may succeed later. */
export const isPassing = (error: unknown) =>
  !(error instanceof ApiError) || error.status === 429 || error.status >= 500;

/** The top-level input that an error blames: `headers` for `headers.X-Key`. */
export const fieldOf = (error: unknown) =>
  error instanceof ApiError ? error.field?.split(/[.[]/)[0] : undefined;
