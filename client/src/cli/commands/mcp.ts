import type { Command } from "commander";
import { serveMcp } from "../../mcp/server.ts";
import type { Context } from "../context.ts";

export async function mcp({ baton }: Context, { program }: { program: Command }) {
  await serveMcp(baton, program.version() ?? "");
  baton.store.close();
  // A request to the server may still be open.
  process.exit(0);
}
