import { styleText } from "node:util";
import { BatonError } from "@baton/shared/errors";
import { Prompt } from "@clack/core";
import { printable } from "./terminal.ts";

const PAGE = 50;
/** The next page is loaded when the cursor is this close to the end, so that it is never waited for. */
const LOAD_AHEAD = 20;
const PREVIEW_LINES = 8;
const MOST_ROWS = 12;

export interface Choices<Item> {
  message: string;
  /** Tab moves from one to the next. */
  scopes: string[];
  load(filter: string, scope: number, limit: number, after?: Item): Item[];
  total(filter: string, scope: number): number;
  row(item: Item): string;
  preview(item: Item): string[];
}

/** A list too long to load whole: type to filter it, and see a preview of the row under the cursor. */
export async function pick<Item>(choices: Choices<Item>): Promise<Item> {
  const output = process.stderr;
  let [filter, scope, cursor, top, total] = ["", 0, 0, 0, 0];
  let items: Item[] = [];
  const rows = () => Math.max(1, Math.min(MOST_ROWS, (output.rows || 24) - PREVIEW_LINES - 5));
  const style = (format: "dim" | "inverse" | "bold", text: string) =>
    styleText(format, text, { stream: output });
  // Characters beyond Latin can be two cells wide.
  const fitted = (text: string) => {
    let room = (output.columns || 80) - 1;
    return [...printable(text).replace(/\s/g, " ")]
      .filter((character) => {
        room -= character > "\u2e7f" ? 2 : 1;
        return room >= 0;
      })
      .join("");
  };

  function restart(): void {
    [cursor, top] = [0, 0];
    items = choices.load(filter, scope, PAGE);
    total = choices.total(filter, scope);
  }
  function move(by: number): void {
    cursor = Math.max(0, Math.min(items.length - 1, cursor + by));
    if (items.length < total && items.length - cursor <= LOAD_AHEAD)
      items.push(...choices.load(filter, scope, PAGE, items.at(-1)));
    top = Math.min(cursor, Math.max(top, cursor - rows() + 1));
  }

  function render(this: Pick<Prompt<Item>, "state">): string {
    const current = items[cursor];
    if (this.state === "cancel") return "";
    if (this.state === "submit" && current) return fitted(choices.row(current));
    const other =
      choices.scopes.length > 1
        ? `  Tab: ${choices.scopes[(scope + 1) % choices.scopes.length]}`
        : "";
    return [
      style(
        "bold",
        fitted(
          `${choices.message} ${choices.scopes[scope]}, ${current ? cursor + 1 : 0} of ${total}`,
        ),
      ),
      fitted(`Filter: ${filter}`),
      ...items
        .slice(top, top + rows())
        .map((item) =>
          item === current
            ? style("inverse", fitted(`> ${choices.row(item)}`))
            : fitted(`  ${choices.row(item)}`),
        ),
      "",
      ...(current ? choices.preview(current).slice(0, PREVIEW_LINES) : ["Nothing matches."]).map(
        fitted,
      ),
      style("dim", fitted(`Type to filter  ↑↓ move  Enter: resume${other}  Esc: leave`)),
    ].join("\n");
  }

  const prompt = new (class extends Prompt<Item> {
    protected override _shouldSubmit = () => items.length > 0;
  })({ output, render });
  prompt.on("userInput", (typed) => {
    if (typed === filter) return;
    filter = typed;
    restart();
  });
  prompt.on("key", (_character, { name }) => {
    const steps: Record<string, number> = { up: -1, down: 1, pageup: -rows(), pagedown: rows() };
    if (name !== "tab") return move(steps[name ?? ""] ?? 0);
    scope = (scope + 1) % choices.scopes.length;
    restart();
  });
  restart();
  const chosen = typeof (await prompt.prompt()) !== "symbol" && items[cursor];
  if (!chosen) throw new BatonError("failed", "Cancelled.");
  return chosen;
}
