import { isObject, type Json } from "../common/json.ts";

const LINK_FIELDS = ["parent", "logicalParent", "leaf", "head", "anchor", "tail"].map(
  (name) => `${name}Uuid`,
);
const NESTED_FIELD = /^(compactMetadata|preserved\w+)$/;
const LIST_FIELD = /^(all)?uuids$/i;

/**
 * Claude Code follows `parentUuid` back from the last record, and loses everything before a broken
 * link. So a link to a dropped record moves to its nearest kept ancestor, and a link to a record
 * that damage took moves to the record before.
 *
 * Returns a function to call on each record in order, which repairs it in place. Most links point
 * backwards, so `readRecords` is called only for the first one that does not.
 */
export function createLinkRepairer(
  readRecords: () => Iterable<Json>,
  isDropped: (record: Json) => boolean,
): (record: Json) => void {
  const replacements = new Map<unknown, unknown>();
  let lastUuid: unknown = null;
  let hasReadAhead = false;

  function register(record: Json): void {
    const { uuid, parentUuid } = record;
    if (!uuid || replacements.has(uuid)) return;
    if (parentUuid && !replacements.has(parentUuid)) replacements.set(parentUuid, lastUuid);
    replacements.set(uuid, isDropped(record) ? (replacements.get(parentUuid) ?? null) : uuid);
    if (!record.isSidechain) lastUuid = replacements.get(uuid);
  }

  function isKnown(uuid: unknown): boolean {
    if (uuid && !replacements.has(uuid) && !hasReadAhead) {
      hasReadAhead = true;
      for (const record of readRecords()) register(record);
    }
    return replacements.has(uuid);
  }

  function repair(holder: Json): void {
    for (const name of LINK_FIELDS)
      if (isKnown(holder[name])) holder[name] = replacements.get(holder[name]);
    for (const name in holder) {
      const value = holder[name];
      if (isObject(value) && NESTED_FIELD.test(name)) repair(value);
      else if (Array.isArray(value) && LIST_FIELD.test(name))
        holder[name] = value.filter((uuid) => isKnown(uuid) && replacements.get(uuid) === uuid);
    }
  }

  return (record) => {
    register(record);
    repair(record);
  };
}
