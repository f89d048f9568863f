import type { OpenSession } from "../agents/adapter.ts";
import { attempt } from "../agents/common/files.ts";
import { adapterFor } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { capture } from "../capture/capture.ts";
import { stateOf } from "../capture/source.ts";
import { DAY_MS } from "../text.ts";

/** An unfinished turn that has written nothing for this long is taken to have been killed. */
const MAX_SILENCE_MS = 60 * 60_000;
/** A crash can leave the sign of an open session behind, so it counts for only this long after a turn. */
const MAX_IDLE_MS = DAY_MS;
const MAX_TRANSCRIPTS = 200;

export interface ActiveAgent {
  root: string;
  label: string;
  session: string;
  /** The id of the session's latest event here. */
  head: string;
  /** It is open and waits for a prompt. Otherwise it is in the middle of a turn. */
  isIdle: boolean;
}

/** The agents on this machine that are running in a checkout. */
export async function findActiveAgents(baton: Baton): Promise<ActiveAgent[]> {
  const now = baton.now();
  const since = now - MAX_SILENCE_MS;
  await capture(baton, { ranIn: () => true, isEnough: (unreadUpTo) => unreadUpTo < since });
  const openByHome = new Map<string, OpenSession[]>();
  return baton.store.sources.changedSince(now - MAX_IDLE_MS, MAX_TRANSCRIPTS).flatMap((row) => {
    const { root, session, home } = row;
    const { head, lastEventAt, summary, facts } = stateOf(row);
    if (!root || !head || row.file !== null) return [];
    const adapter = adapterFor(row.agent);
    const nativeId = facts.nativeId || adapter.nativeIdOf(row.path);
    const listOpen = () =>
      attempt(
        home,
        () => {},
        () => adapter.listOpenSessions?.(home),
      ) ?? [];
    const open = openByHome
      .getOrInsertComputed(home, listOpen)
      .find((one) => one.nativeId === nativeId);
    const isInTurn =
      open?.isBusy ||
      ((facts.isTurnRunning ?? !summary.captureState.answered) && (lastEventAt ?? 0) >= since);
    return isInTurn || open
      ? [{ root, label: adapter.label, session, head: head.id, isIdle: !isInTurn }]
      : [];
  });
}
