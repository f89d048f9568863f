import { BatonError, hasCode, messageOf } from "@baton/shared/errors";
import { type Address, serverUrl } from "@baton/shared/wire/address";
import type { Baton } from "../baton.ts";
import { hangUp } from "../sync/online.ts";
import { apiAs, identityOf, readChain, requireAccount } from "./link.ts";

/** Points this device at another address, if the server there knows it. */
export async function moveTo(baton: Baton, address: Address): Promise<boolean> {
  const account = baton.store.settings.get("account");
  if (!account) return false;
  const api = apiAs(baton, address, account.space, identityOf(account));
  try {
    await readChain(api, account, null);
  } catch (error) {
    if (hasCode(error, "unknown_member")) return false;
    throw error;
  }
  baton.store.settings.set("account", { ...account, address });
  return true;
}

/** Follows the server to a new address. Its old certificate is trusted there, and so are the system's authorities. */
export async function followServer(baton: Baton, given: string, pin?: string): Promise<Address> {
  const url = serverUrl(given);
  const { address } = requireAccount(baton);
  const pins = url.startsWith("http:") ? [null] : pin ? [pin] : [address.pin, null];
  let failure: unknown;
  for (const pin of new Set(pins)) {
    try {
      if (await moveTo(baton, { url, pin })) {
        hangUp(baton);
        baton.store.wakeDaemon();
        return { url, pin };
      }
      throw new BatonError(
        "failed",
        `The server at ${url} does not know this device. Ask its admin to restore the backup there first.`,
      );
    } catch (error) {
      if (!hasCode(error, "unreachable")) throw error;
      failure = error;
    }
  }
  throw new BatonError(
    "unreachable",
    `${messageOf(failure)} On the server, \`baton admin status\` prints the command to run here.`,
  );
}
