import { expect, test } from "vitest";
import { networkTypeIn } from "./filesystem.ts";

const linux =
  "/dev/sda1 / ext4 rw 0 0\nnas:/h /home/my\\040team nfs4 rw 0 0\ntmpfs /home/my\\040team/local tmpfs rw 0 0\n";
const macos = "/dev/disk3 on / (apfs, local)\n//dev@nas/h on /Volumes/my team (smbfs, nodev)\n";

test.each([
  [linux, "/home/my team/.baton", "nfs4"],
  [linux, "/home/my team/local/.baton", null],
  [linux, "/home/my team-2/.baton", null],
  [macos, "/Volumes/my team/.baton", "smbfs"],
  [macos, "/Users/dev/.baton", null],
])("the innermost mount decides (%#)", (mounts, folder, type) => {
  expect(networkTypeIn(mounts, folder)).toBe(type);
});
