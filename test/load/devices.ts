// Devices with real keys, tokens and connections, but no store, so that thousands fit in one process.
import { randomBytes } from "node:crypto";
import { createInvite } from "@baton/client/account/admin";
import { Identity } from "@baton/client/keys/identity";
import { Api } from "@baton/client/sync/api";
import { httpTransport } from "@baton/client/sync/transport";
import { parseCode } from "@baton/shared/trust/codes";
import { digestOf, spaceId } from "@baton/shared/trust/statements";
import type { Cluster } from "./cluster.ts";

export interface Device {
  api: Api;
  digest: string;
}

export async function newAccount(
  { address, servers }: Cluster,
  size: number,
): Promise<[Device, ...Device[]]> {
  const first = new Identity(randomBytes(32));
  const others = Array.from({ length: size - 1 }, () => new Identity(randomBytes(32)));
  const space = spaceId(first.signKey);
  const statements = await Promise.all(
    [first, ...others].map((identity, n) =>
      first.state(space, { type: "enrol", member: identity.asMember("device", `device-${n}`) }, 0),
    ),
  );
  const digest = digestOf(statements);
  const deviceOf = (identity: Identity) => ({
    digest,
    api: new Api(httpTransport(address, {}), Date.now, (now) => identity.token(space, now)),
  });
  const founder = deviceOf(first);
  const { secret } = parseCode((await createInvite(servers[1].data, "dev")).code);
  await founder.api.call("signUp", {
    invite: secret.toString("hex"),
    statements: statements.map(({ jws }) => jws),
  });
  return [founder, ...others.map(deviceOf)];
}
