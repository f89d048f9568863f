import type { EventRecord } from "@baton/shared/records/kinds";
import type { Story } from "./story.ts";

/** A fence longer than any run of backticks inside, so that the text cannot close it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

export function toMarkdown(story: Story, events: EventRecord[]): string {
  const turns = events.map((event) => {
    if (event.kind === "message")
      return `## ${event.role === "user" ? "User" : "Assistant"}\n\n${event.text}`;
    const blocks = [event.input, event.output].flatMap((text) => (text ? [fenced(text)] : []));
    return [`### ${event.name}${event.failed ? " (failed)" : ""}`, ...blocks].join("\n\n");
  });
  const notes = story.observations.map(({ text }) => `- ${text.replaceAll("\n", "\n  ")}`);
  return `${[
    `# ${story.title || "Untitled session"}`,
    `${story.agent} in ${story.project}, last on ${story.device} at ${story.updatedAt}`,
    ...turns,
    ...(notes.length > 0 ? ["## Observations", notes.join("\n")] : []),
  ].join("\n\n")}\n`;
}
