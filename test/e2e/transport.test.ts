import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { createServer as createProxy } from "node:http";
import { connect } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { httpTransport } from "@baton/client/sync/transport";
import { pinOf } from "@baton/shared/wire/address";
import selfsigned from "selfsigned";
import { expect, onTestFinished, test } from "vitest";

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

async function tlsServer() {
  const { private: key, cert } = await selfsigned.generate(undefined, {
    keyType: "ec",
    algorithm: "sha256",
  });
  const received = [];
  const server = createTlsServer({ key, cert }, (socket) => {
    socket
      .on("error", () => {})
      .once("data", (bytes) => {
        received.push(String(bytes));
        socket.end("HTTP/1.1 200 OK\r\ncontent-length: 0\r\nconnection: close\r\n\r\n");
      });
  });
  return { port: await listening(server), pin: pinOf(new X509Certificate(cert).raw), received };
}

async function proxyTo(port) {
  const proxy = createProxy().on("connect", (_, client) => {
    const upstream = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => {})
      .pipe(upstream)
      .on("error", () => {})
      .pipe(client);
  });
  return { HTTPS_PROXY: `http://127.0.0.1:${await listening(proxy)}` };
}

test.each(["directly", "through HTTPS_PROXY"])(
  "only the pinned certificate is sent anything, %s",
  async (way) => {
    const { port, pin, received } = await tlsServer();
    const [url, env] =
      way === "directly"
        ? [`https://127.0.0.1:${port}`, {}]
        : ["https://baton.invalid", await proxyTo(port)];
    const send = (pin) =>
      httpTransport({ url, pin }, env)("/v1/chain", Buffer.from("{}"), "the-token");

    await expect(send("0".repeat(64))).rejects.toThrow("another certificate");
    await expect(send(null)).rejects.toThrow("self-signed certificate");
    expect(received).toEqual([]);
    expect((await send(pin)).status).toBe(200);
    expect(received).toEqual([expect.stringContaining("Bearer the-token")]);
  },
);
