import { deriveId } from "@baton/shared/ids";

export const sessionIdOf = (agent: string, nativeId: string) =>
  deriveId("session", agent, nativeId);
export const copyIdOf = (agent: string, nativeId: string) => deriveId("copy", agent, nativeId);

/**
 * The ids of a session's records start alike, so that saving it writes to one place in an index
 * and not all over it. That keeps capture as fast on a large store as on a small one.
 */
export const idWithin = (session: string, ...source: Parameters<typeof deriveId>): string =>
  session.slice(-6) + deriveId(session, ...source).slice(6);
