import { WIRE_TYPE } from "@baton/shared/wire/codec";
import { CALLS, type Call, ErrorBody, PROTOCOL } from "@baton/shared/wire/protocol";
import * as z from "zod";
import { maxBytesOf } from "./body.ts";

const DESCRIPTION =
  "A body is one line of JSON, which the schemas describe. If it has `envelopes`, that lists their lengths, and their bytes follow the newline.";

function contentOf(schema: z.ZodType) {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    unrepresentable: "any",
    io: "input",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === "custom")
        Object.assign(jsonSchema, { type: "integer", minimum: 0 });
    },
  });
  return { [WIRE_TYPE]: { schema: described } };
}

/** Made from the schemas that requests are checked against. */
export function openApiDocument(
  routes: Record<Call, { guard: { admits: string } }>,
  version: string,
) {
  const refused = { $ref: "#/components/responses/Refused" };
  const plain = (summary: string, type: string, isOpen: boolean) => ({
    summary,
    ...(isOpen && { security: [] }),
    responses: { 200: { description: summary, content: { [type]: {} } }, default: refused },
  });
  const calls = (Object.keys(routes) as Call[]).map((call) => {
    const { summary, request, response } = CALLS[call];
    const post = {
      operationId: call,
      summary,
      description: `Caller: ${routes[call].guard.admits}. The body is at most ${maxBytesOf(call)} bytes.`,
      requestBody: { required: true, content: contentOf(request) },
      responses: { 200: { description: "Done", content: contentOf(response) }, default: refused },
    };
    return [`/v${PROTOCOL}/${call}`, { post }];
  });
  return {
    openapi: "3.1.0",
    info: { title: "Baton", version, description: DESCRIPTION },
    security: [{ bearer: [] }],
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      responses: {
        Refused: { description: "Why not, and what to do", content: contentOf(ErrorBody) },
      },
    },
    paths: {
      "/healthz": { get: plain("The process is alive", "application/json", true) },
      "/readyz": { get: plain("Its database answers", "application/json", true) },
      "/openapi.json": { get: plain("This document", "application/json", true) },
      "/metrics": { get: plain("Prometheus metrics", "text/plain", false) },
      [`/v${PROTOCOL}/backup`]: {
        post: plain("A backup of everything, for the admin", "application/octet-stream", false),
      },
      ...Object.fromEntries(calls),
    },
  };
}
