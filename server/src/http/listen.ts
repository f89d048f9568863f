import { once } from "node:events";
import { createServer as createHttpServer, type Server } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { BatonError, messageOf } from "@baton/shared/errors";
import type { Certificate } from "./certificate.ts";

const EVERY_ADDRESS = ["0.0.0.0", "::"];
const VIRTUAL_INTERFACE = /^(docker|br-|virbr|vmnet|vboxnet|bridge)/;

const TIMEOUTS = {
  handshakeTimeout: 10_000,
  headersTimeout: 10_000,
  connectionsCheckingInterval: 1000,
  requestTimeout: 10 * 60_000,
  // Longer than a client keeps an idle connection, so that the client is the one to close it.
  keepAliveTimeout: 65_000,
};
/** Ends a connection whose client reads nothing. Longer than a `watch`. */
const SILENCE_MS = 60_000;
const MAX_CONNECTIONS = 30_000;
/** Every device of another process calls at once when that one stops. */
const BACKLOG = 4096;

export interface Listening {
  server: Server;
  /** The URL for this machine, and the best guess at the one for others. */
  localUrl: string;
  outsideUrl: string;
}

export async function listen(
  host: string,
  port: number,
  tls: Certificate | null,
): Promise<Listening> {
  const server = tls ? createHttpsServer({ ...tls, ...TIMEOUTS }) : createHttpServer(TIMEOUTS);
  server.maxConnections = MAX_CONNECTIONS;
  server.timeout = SILENCE_MS;
  await once(server.listen({ port, host, backlog: BACKLOG }), "listening").catch(
    (error: unknown) => {
      throw new BatonError(
        "failed",
        `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --host or --port.`,
      );
    },
  );
  const bound = (server.address() as AddressInfo).port;
  const urlOf = (name: string) =>
    `${tls ? "https" : "http"}://${isIPv6(name) ? `[${name}]` : name}:${bound}`;
  const everywhere = EVERY_ADDRESS.includes(host);
  return {
    server,
    localUrl: urlOf(everywhere ? "127.0.0.1" : host),
    outsideUrl: urlOf(everywhere ? networkAddress() : host),
  };
}

function networkAddress(): string {
  const candidates = Object.entries(networkInterfaces())
    .filter(([name]) => !VIRTUAL_INTERFACE.test(name))
    .flatMap(([, addresses]) => addresses ?? []);
  return (
    candidates.find(({ family, internal }) => family === "IPv4" && !internal)?.address ??
    "127.0.0.1"
  );
}
