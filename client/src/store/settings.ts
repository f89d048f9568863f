import type { Project } from "@baton/shared/records/parts";
import type { Address } from "@baton/shared/wire/address";
import type { Lane } from "@baton/shared/wire/envelope";
import type { Usage } from "@baton/shared/wire/parts";
import type { Activity, Proof } from "@baton/shared/wire/protocol";
import { type Db, statement } from "./database.ts";

/** A space's secrets, in base64url: the id key, and every sealing key by its id. */
export interface Keyring {
  idKey: string;
  keys: Record<string, string>;
}

export interface Account {
  address: Address;
  space: string;
  /** What this device's key pairs derive from. */
  seed: string;
  /** The verified chain. */
  statements: string[];
  keyring: Keyring;
  /** The server's clock minus this machine's. */
  clockOffsetMs: number;
}

export interface TeamState {
  name: string;
  /** Verified, in the order in which this device learned them. */
  statements: string[];
  /** The server's digest of its own, when they were last pooled. */
  digest: string | null;
  keyring: Keyring;
  /** The salt of a membership that has ended. */
  ended: string | null;
}

export interface TeamProgress {
  cursors: Partial<Record<Lane, Proof | null>>;
  /** What this device could read when it passed over an item. Once that grows, it reads again. */
  skippedWith?: string;
}

export interface Unreadable {
  path: string;
  reason: string;
  agent?: string;
}

interface Values
  extends Record<`cursor:${Lane}`, Proof | null>,
    Record<`team:${string}`, TeamState>,
    Record<`progress:${string}`, TeamProgress>,
    Record<`optedIn:${string}`, { rules: string; key: number }>,
    Record<`trouble:${string}`, string | null>,
    Record<`nearlyFull:${string}`, Usage | null> {
  /** Why the server takes no more for now. */
  noRoom: string | null;
  deviceName: string;
  account: Account;
  keptLocal: Project[];
  /** Projects that are uploaded although they are candidates for one in `keptLocal`. */
  keptLocalExceptions: Project[];
  /** Checkouts whose primary remote changed, until the exclusions have been extended to them. */
  remoteChanges: { before: Project; after: Project }[] | null;
  lastSyncedAt: number | null;
  lastSyncError: string | null;
  /** When the daemon tries again after a fault, and how often it has tried. */
  retry: { attempts: number; at: number } | null;
  activity: Activity;
  /** The exclusions that were last applied, and the last record that they were applied to. */
  swept: { rules: string; key: number };
  /** The config files, and parts of them, that `setup` made and `uninstall` may remove once they are empty. */
  madeBySetup: string[];
  unreadable: Unreadable[];
  /** The label that each root's sessions were last given, by agent and folder. */
  accounts: Record<string, string | null>;
  failedCheckpoints: Unreadable[];
}

export function settingsIn(db: Db) {
  const select = statement<{ value: string }>(db, "select value from settings where name = ?");
  const remove = statement(db, "delete from settings where name = ?");
  const replace = statement(db, "replace into settings (name, value) values (?, ?)");
  return {
    get<Name extends keyof Values>(name: Name): Values[Name] | undefined {
      const row = select().get(name);
      return row && JSON.parse(row.value);
    },

    set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
      const json = JSON.stringify(value);
      if (json === (select().get(name)?.value ?? "null")) return;
      if (value === null) remove().run(name);
      else replace().run(name, json);
    },
  };
}
