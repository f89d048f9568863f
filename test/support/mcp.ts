import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Machine, RunOptions } from "./machine.ts";

/** The official client, on a `baton mcp` process. */
export async function connectMcp(
  machine: Machine,
  { cwd = machine.home, env }: RunOptions = {},
  name = "test",
) {
  const [command = "", ...args] = machine.command;
  const client = new Client({ name, version: "0" });
  await client.connect(
    new StdioClientTransport({
      command,
      args: [...args, "mcp"],
      cwd,
      env: { ...machine.env, ...env },
    }),
  );
  return {
    client,
    /** Returns the structured result, and throws the text of an error. */
    async call<T = Record<string, unknown>>(
      tool: string,
      input: Record<string, unknown> = {},
      _meta?: Record<string, unknown>,
    ): Promise<T> {
      const { isError, content, structuredContent } = await client.callTool({
        name: tool,
        arguments: input,
        _meta,
      });
      if (isError)
        throw new Error(content.map((part) => (part.type === "text" ? part.text : "")).join());
      return structuredContent as T;
    },
  };
}
