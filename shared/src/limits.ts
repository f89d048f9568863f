const MiB = 1024 * 1024;
const MINUTE_MS = 60_000;

/** The limits that client and server agree on. `docs/protocol.md` lists them. */
export const LIMITS = {
  /** A sealed record or blob, header included. */
  envelopeBytes: MiB,
  /** Bytes of a file in one blob: incompressible data still fits an envelope. */
  blobSourceBytes: 1_000_000,
  /** A body after decompression. */
  openedBytes: 8 * MiB,
  blobsPerRecord: 8192,
  batchRecords: 2000,
  batchBytes: 4 * MiB,
  /** A batch, the envelope that tipped it over, and framing. */
  requestBytes: 6 * MiB,
  controlRequestBytes: 2 * MiB,
  blobsPerFetch: 1000,
  receiptsPerPull: 500,
  statementBytes: 64 * 1024,
  statementsPerRequest: 1000,
  statementsPerSpace: 10_000,
  statementBytesPerSpace: 8 * MiB,
  /** Levels of nesting, and values, in a request's JSON. */
  jsonDepth: 8,
  jsonValues: 20_000,
  nameLength: 64,
  teamSize: 200,
  teamsFounded: 20,
  /** Blobs in one share, each of at most `blobSourceBytes`. */
  blobsPerShare: 400,
  /** What a space may store until the admin says otherwise. */
  quotaBytes: 50_000_000_000,
  /** Shares of a quota: where warnings start, and where the room for handoffs does. */
  quotaWarning: 0.8,
  quotaUnreserved: 0.9,
  /** How long the server holds a `watch`. Below the usual idle limits of proxies. */
  watchMs: 25_000,
  tokenLifeMs: 5 * MINUTE_MS,
  pairingLifeMs: 30 * MINUTE_MS,
  inviteLifeMs: 7 * 24 * 60 * MINUTE_MS,
} as const;
