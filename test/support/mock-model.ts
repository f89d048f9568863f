import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";

/** One reply. A string input is a free-form call, as Codex's `exec` takes. */
export interface Step {
  text?: string;
  tool?: string;
  input?: object | string;
  namespace?: string;
  /** A large number makes Gemini CLI compact. */
  inputTokens?: number;
}

const newId = (prefix: string) => `${prefix}_${randomBytes(12).toString("hex")}`;

function anthropicEvents(model: string, { text, tool, input }: Step) {
  const blocks = [
    ...(text
      ? [
          [
            { type: "text", text: "" },
            { type: "text_delta", text },
          ],
        ]
      : []),
    ...(tool
      ? [
          [
            { type: "tool_use", id: newId("toolu"), name: tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(input) },
          ],
        ]
      : []),
  ];
  const usage = { input_tokens: 100, output_tokens: 10 };
  return [
    {
      type: "message_start",
      message: { id: newId("msg"), type: "message", role: "assistant", model, usage, content: [] },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: tool ? "tool_use" : "end_turn", stop_sequence: null },
      usage,
    },
    { type: "message_stop" },
  ];
}

function openaiEvents({ text, tool, input, namespace }: Step) {
  const call = { call_id: newId("call"), name: tool, namespace, status: "completed" };
  const content = [{ type: "output_text", text, annotations: [] }];
  const output = [
    ...(text ? [{ type: "message", id: newId("msg"), role: "assistant", content }] : []),
    ...(typeof input === "string"
      ? [{ type: "custom_tool_call", id: newId("ctc"), ...call, input }]
      : []),
    ...(typeof input === "object"
      ? [{ type: "function_call", id: newId("fc"), ...call, arguments: JSON.stringify(input) }]
      : []),
  ];
  const id = newId("resp");
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  return [
    { type: "response.created", response: { id } },
    ...output.map((item, output_index) => ({
      type: "response.output_item.done",
      output_index,
      item,
    })),
    { type: "response.completed", response: { id, status: "completed", output, usage } },
  ];
}

function geminiEvents({ text, tool, input, inputTokens = 100 }: Step) {
  const parts = [
    ...(text ? [{ text }] : []),
    ...(tool ? [{ functionCall: { name: tool, args: input } }] : []),
  ];
  const usageMetadata = {
    promptTokenCount: inputTokens,
    candidatesTokenCount: 10,
    totalTokenCount: inputTokens + 10,
  };
  return [
    {
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata,
    },
  ];
}

/** A loopback stand-in for the Anthropic, OpenAI and Gemini APIs that plays a script. */
export async function startMockModel(script: Step[]) {
  const steps = [...script];
  /** The bodies of the conversation's own requests, as against those for titles and the like. */
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    const api = /[/:](messages|responses|(?:streamG|g)enerateContent)(\?|$)/.exec(
      request.url ?? "",
    )?.[1];
    if (!api || request.method !== "POST") return response.writeHead(404).end("{}");
    const offersTools = /"tools":\[\{/.test(body);
    if (offersTools) requests.push(body);
    const step = (offersTools && steps.shift()) || {
      text:
        body.includes("state_snapshot") && !offersTools
          ? "<state_snapshot>Mock.</state_snapshot>"
          : "Mock reply.",
    };
    if (api === "generateContent") return response.end(JSON.stringify(geminiEvents(step)[0]));
    const events =
      api === "messages"
        ? anthropicEvents(JSON.parse(body).model, step)
        : api === "responses"
          ? openaiEvents(step)
          : geminiEvents(step);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      events
        .map(
          (event) =>
            `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
        )
        .join(""),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}
