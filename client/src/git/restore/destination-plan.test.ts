import { expect, test } from "vitest";
import { chooseBranchName, planWorktree } from "./destination-plan.ts";

const createRepository = (branches) => ({
  worktrees: [{ root: "/shop", branch: "main" }],
  branches: new Map(["main", ...branches].map((name) => [name, "commit"])),
  mergedBranches: new Set(),
});

test.each([
  ["fix/cart", [], "fix/cart"],
  ["main", [], "main-baton-1f"],
  ["fix/cart", ["fix"], "fix-cart-baton-1f"],
  ["fix", ["fix/cart"], "fix-baton-1f"],
  ["Fix", ["fix"], "Fix-baton-1f"],
  ["main", ["main-baton-1f"], "main-baton-1f-2"],
])("a worktree for %s beside %j gets the branch %s, and keeps it", (branch, others, expected) => {
  const planned = planWorktree("/shop", "1f", { branch }, createRepository(others), () => false);
  expect([planned.branch, chooseBranchName(planned.branch, branch)]).toEqual([expected, expected]);
});

test("a worktree takes no directory that exists", () => {
  const pathExists = (path) => path === "/shop-baton-1f";
  const { root } = planWorktree("/shop", "1f", { branch: null }, createRepository([]), pathExists);
  expect(root).toBe("/shop-baton-1f-2");
});
