import { expect, test } from "vitest";
import { serviceFor } from "./service-files.ts";
import { backoffMs } from "./surroundings.ts";

const command = ["/opt/my node/bin/node", '/a&b/100%/$HOME/"baton".cjs', "daemon", "run"];
const env = {
  HOME: "/home/dev",
  CODEX_HOME: "/x<y",
  ANTHROPIC_API_KEY: "secret",
  USERNAME: "dev",
  USERDOMAIN: "PC",
};

test.each([
  [
    "linux",
    "utf8",
    'ExecStart="/opt/my node/bin/node" "/a&b/100%%/$$HOME/\\"baton\\".cjs" "daemon" "run"',
  ],
  ["darwin", "utf8", "<string>/a&#38;b/100%/$HOME/&#34;baton&#34;.cjs</string>"],
  ["win32", "utf16le", "&#34;/a&#38;b/100%/$HOME/\\&#34;baton\\&#34;.cjs&#34; &#34;daemon&#34;"],
])(
  "a %s service keeps odd paths as text, and takes no secret that it does not need",
  (platform, encoding, line) => {
    const content = serviceFor(platform, command, env).content.toString(encoding);
    expect(content).toContain(line);
    expect(content).not.toContain("secret");
  },
);

test("each Baton folder has a service of its own", () => {
  const pathFor = (extra) => serviceFor("linux", command, { ...env, ...extra }).path;
  expect(pathFor({})).toBe("/home/dev/.config/systemd/user/baton.service");
  expect(pathFor({ BATON_HOME: "/work" })).toMatch(/\/baton-\w{8}\.service$/);
});

test("the wait after a fault doubles, with jitter, up to a minute", () => {
  expect([1, 2, 3, 9, 5000].map((attempts) => backoffMs(attempts, () => 1))).toEqual([
    250, 500, 1000, 60_000, 60_000,
  ]);
  expect(backoffMs(3, () => 0)).toBe(500);
});
