import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { isWithin, realPath } from "../git/project.ts";

const NETWORK =
  /^(nfs\d?|cifs|smb\w*|afs|afpfs|webdav|9p|ceph|lustre|fuse\.(sshfs|glusterfs|rclone|s3fs))$/;

/** The type of the mount that holds a folder, if it is a network one. Takes Linux's or macOS's table. */
export function networkTypeIn(mounts: string, folder: string): string | null {
  const holders = mounts.split("\n").flatMap((line) => {
    const [, point, type = ""] =
      / on (\/.*) \((\w+)/.exec(line) ?? /^\S+ (\S+) (\S+)/.exec(line) ?? [];
    const path = point?.replace(/\\([0-7]{3})/g, (_, octal) =>
      String.fromCharCode(Number.parseInt(octal, 8)),
    );
    return path && isWithin(path, folder) ? [{ path, type }] : [];
  });
  const type = holders.sort((a, b) => a.path.length - b.path.length).at(-1)?.type;
  return type && NETWORK.test(type) ? type : null;
}

export function networkFilesystemAt(folder: string): string | null {
  const real = realPath(folder);
  if (process.platform === "win32") return real.startsWith("\\\\") ? "a share" : null;
  const mounts =
    process.platform === "linux" ? readFileSync("/proc/self/mounts") : execFileSync("/sbin/mount");
  return networkTypeIn(mounts.toString(), real);
}
