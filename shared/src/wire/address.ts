import { hash } from "node:crypto";
import { BatonError } from "../errors.ts";

/** Where a server is. With a pin, only the certificate that hashes to it is trusted. */
export interface Address {
  url: string;
  pin: string | null;
}

export const pinOf = (certificateDer: Uint8Array): string => hash("sha256", certificateDer, "hex");

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Checks a server's URL and drops its trailing slash. */
export function serverUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.search) {
    throw new BatonError("usage", "Write the server's address like https://baton.example.com:7420");
  }
  if (url.protocol === "http:" && !isLoopback(url.hostname)) {
    throw new BatonError("usage", `Plain HTTP is only for this machine. Use https://${url.host}`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}
