/** Why the server turned a whole request away, with the HTTP status of each. */
export const REQUEST_ERRORS = {
  bad_request: 400,
  bad_statement: 400,
  unauthenticated: 401,
  token_time: 401,
  unknown_member: 401,
  revoked: 403,
  code_used: 403,
  code_expired: 403,
  code_unknown: 403,
  forbidden: 403,
  not_in_team: 403,
  not_found: 404,
  too_slow: 408,
  chain_changed: 409,
  history_mismatch: 409,
  too_large: 413,
  version: 426,
  busy: 429,
  internal: 500,
  unavailable: 503,
  over_quota: 507,
  disk_full: 507,
} as const;
export type RequestErrorCode = keyof typeof REQUEST_ERRORS;

/** `usage` exits with 2, `unreachable` is worth retrying, `interrupted` is a signal, `failed` is everything else. */
export type ErrorCode = RequestErrorCode | "usage" | "unreachable" | "interrupted" | "failed";

/** An expected failure. Its message names the cause and the next step, and is shown as it is. */
export class BatonError extends Error {
  override readonly name = "BatonError";
  readonly code: ErrorCode;
  /** Set if the same request is likely to pass after this long. */
  readonly retryAfterMs: number | undefined;

  constructor(code: ErrorCode, message: string, retryAfterMs?: number) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }

  /** Client and server are bundled apart, each with its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): value is BatonError {
    return value instanceof Error && value.name === "BatonError";
  }
}

export function isRequestErrorCode(code: string): code is RequestErrorCode {
  return Object.hasOwn(REQUEST_ERRORS, code);
}

/** True for a Baton, Node or SQLite error with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
