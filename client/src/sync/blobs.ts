import { LIMITS } from "@baton/shared/limits";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";

/** Uploads those of the blobs that the server is not known to have. */
export async function uploadBlobs(
  { store }: Baton,
  link: Link,
  refs: string[],
  reserved?: boolean,
): Promise<void> {
  const unsent = refs.length > 0 ? store.blobs.waiting("up", refs) : [];
  let batch = new Map<string, Buffer>();
  let bytes = 0;
  for (const ref of unsent) {
    // A tombstone or a newer checkpoint may have taken it while the last batch was on its way.
    if (store.blobs.has(ref)) {
      const envelope = link.sealer.sealBlob({ ref, compressed: store.blobs.compressed(ref) });
      batch.set(ref, envelope);
      bytes += envelope.length;
    }
    const isFull = bytes >= LIMITS.batchBytes || batch.size >= LIMITS.batchRecords;
    if (batch.size === 0 || (!isFull && ref !== unsent.at(-1))) continue;
    await link.api.call("putBlobs", {
      digest: link.digest,
      reserved,
      envelopes: [...batch.values()],
    });
    store.blobs.settle([...batch.keys()]);
    batch = new Map();
    bytes = 0;
  }
}

/** Fetches those of the blobs that this device lacks, or all that it lacks. */
export async function downloadBlobs(baton: Baton, link: Link, among?: string[]): Promise<void> {
  const { store } = baton;
  const wanted = store.blobs.waiting("down", among);
  for (let done = 0; done < wanted.length;) {
    const next = wanted.slice(done, done + LIMITS.blobsPerFetch);
    const refs = new Map(next.map((ref) => [link.sealer.wireId(ref), ref]));
    const { envelopes, answered } = await link.api.call("getBlobs", { ids: [...refs.keys()] });
    store.transaction(() => {
      for (const envelope of envelopes) {
        const opened = link.sealer.open(envelope);
        const ref = opened && refs.get(opened.header.id);
        if (ref) store.blobs.receive({ ref, compressed: opened.content });
      }
    });
    done += answered;
    baton.progress({ task: "Fetching transcripts", done, total: wanted.length });
  }
}
