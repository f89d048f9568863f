import { isNearlyFull } from "@baton/shared/wire/parts";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { listUsage } from "../admin/quotas.ts";
import type { Db } from "../db/database.ts";
import type { Traffic } from "./traffic.ts";

/** No label names a person, a team or a device. */
export function metricsOf(db: Db, traffic: Traffic) {
  const registry = new Registry();
  const registers = [registry];
  const requests = new Counter({
    name: "baton_requests_total",
    help: "Requests, by call and HTTP status",
    labelNames: ["call", "status"],
    registers,
  });
  const seconds = new Histogram({
    name: "baton_request_seconds",
    help: "Time to answer, by call",
    labelNames: ["call"],
    registers,
  });
  const gauge = (name: string, help: string) =>
    new Gauge({ name: `baton_${name}`, help, registers });
  const watches = gauge("watches", "Long polls that this process holds");
  const isUp = gauge("database_up", "Whether the database answered");
  const stored = gauge("stored_bytes", "Ciphertext in all spaces");
  const nearQuota = gauge("spaces_near_quota", "People and teams at 80% of their quota or more");
  let isScraped = false;

  return {
    contentType: registry.contentType,
    observe(call: string, status: number, milliseconds: number): void {
      requests.inc({ call, status });
      seconds.observe({ call }, milliseconds / 1000);
    },
    async read(): Promise<string> {
      // These sample the event loop all the time, which a server that nobody scrapes is spared.
      if (!isScraped) collectDefaultMetrics({ register: registry });
      isScraped = true;
      watches.set(traffic.total.watches);
      const usage = await listUsage(db).catch(() => null);
      isUp.set(Number(usage !== null));
      if (usage) {
        stored.set(usage.reduce((sum, { bytes }) => sum + bytes, 0));
        nearQuota.set(usage.filter(isNearlyFull).length);
      }
      return registry.metrics();
    },
  };
}
