import { setTimeout as sleep } from "node:timers/promises";
import { BatonError, isRequestErrorCode } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import { decodeWire, encodeWire } from "@baton/shared/wire/codec";
import {
  CALLS,
  type Call,
  ErrorBody,
  PROTOCOL,
  type RequestOf,
  type ResponseOf,
} from "@baton/shared/wire/protocol";
import type * as z from "zod";
import type { Transport } from "./transport.ts";

/** How long one call waits, as the server asks it to. After that its caller decides. */
const PATIENCE_MS: Record<string, number> = { busy: 60_000, unavailable: 3000 };

type MakeToken = (serverNow: number) => Promise<string | undefined>;

/** The server's calls, with tokens signed on the server's time. */
export class Api {
  /** The server's clock minus this machine's. */
  clockOffsetMs = 0;
  readonly #transport: Transport;
  readonly #makeToken: MakeToken;
  readonly #now: () => number;
  #token: { value: Promise<string | undefined>; madeAt: number } | undefined;

  constructor(transport: Transport, now: () => number, makeToken: MakeToken) {
    this.#transport = transport;
    this.#now = now;
    this.#makeToken = makeToken;
  }

  /** The same server, over the same connections, with other tokens. */
  withTokens(makeToken: MakeToken): Api {
    const api = new Api(this.#transport, this.#now, makeToken);
    api.clockOffsetMs = this.clockOffsetMs;
    return api;
  }

  serverNow(): number {
    return this.#now() + this.clockOffsetMs;
  }

  async call<C extends Call>(
    call: C,
    request: RequestOf<C>,
    cancel?: AbortSignal,
  ): Promise<ResponseOf<C>> {
    const encoded = encodeWire(request);
    for (let [hasSetClock, waitedMs] = [false, 0]; ;) {
      const { status, body } = await this.#transport(
        `/v${PROTOCOL}/${call}`,
        encoded,
        await this.#freshToken(),
        cancel,
      );
      if (status === 200) return read(CALLS[call].response, body, status) as ResponseOf<C>;
      const { code, message, now, retryAfterMs } = read(ErrorBody, body, status);
      if (retryAfterMs && waitedMs + retryAfterMs <= (PATIENCE_MS[code] ?? 0)) {
        const pauseMs = Math.max(100, retryAfterMs * (1 + Math.random() / 4));
        waitedMs += pauseMs;
        await sleep(pauseMs);
        continue;
      }
      if (code !== "token_time" || hasSetClock) {
        throw new BatonError(isRequestErrorCode(code) ? code : "failed", message);
      }
      hasSetClock = true;
      this.clockOffsetMs = now - this.#now();
      this.#token = undefined;
    }
  }

  #freshToken(): Promise<string | undefined> {
    const now = this.serverNow();
    if (!this.#token || Math.abs(now - this.#token.madeAt) > LIMITS.tokenLifeMs / 2) {
      this.#token = { value: this.#makeToken(now), madeAt: now };
    }
    return this.#token.value;
  }
}

function read<Schema extends z.ZodType>(
  schema: Schema,
  body: Buffer,
  status: number,
): z.output<Schema> {
  try {
    return schema.parse(decodeWire(body));
  } catch {
    throw new BatonError(
      "unreachable",
      `Something other than a Baton server answered (HTTP ${status}). Check the address, and whether a proxy or Wi-Fi login page is in the way.`,
    );
  }
}
