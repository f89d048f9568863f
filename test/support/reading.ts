import type { Baton } from "@baton/client/baton";
import { capture } from "@baton/client/capture/capture";
import { prepareResume, type ResumeOptions } from "@baton/client/handoff/resume";
import { lookUp } from "@baton/client/sessions/lookup";
import { nativeBytes, storyOf } from "@baton/client/sessions/story";
import { onTestFinished } from "vitest";
import { scratch } from "./fixtures.ts";
import { openDevice } from "./in-process.ts";

/** A client in this process, with no server. */
export function device(overrides?: Partial<Baton>) {
  const baton = openDevice(scratch(), "laptop", overrides);
  onTestFinished(baton.store.close);
  return baton;
}

/** Captures, then tells a session's story with its prompts and native bytes. */
export async function read(baton: Baton, id: string) {
  await capture(baton);
  const { record, copy } = await lookUp(baton, id, "session");
  const { story } = storyOf(baton, record);
  const prompts = story.messages.filter(({ role }) => role === "user").map(({ text }) => text);
  const bytes = Buffer.concat([...(await nativeBytes(baton, record.id, { copy }))]);
  return { ...story, prompts, bytes };
}

export const resume = (baton: Baton, id: string, options?: Partial<ResumeOptions>) =>
  prepareResume(baton, {
    id,
    confirm: async () => false,
    choose: () => Promise.reject(),
    ...options,
  });
