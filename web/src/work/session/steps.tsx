// Only the steps near the view are loaded and drawn, so a session's length does not matter.
import { queryOptions, useQueries, useQuery, useQueryClient } from "@tanstack/react-query";
import { parseResponse } from "hono/client";
import { ArrowDownToLine, ArrowUpToLine } from "lucide-react";
import { memo, useEffect, useRef, useState } from "react";
import { Virtuoso, type VirtuosoHandle } from "react-virtuoso";
import { useSearch } from "wouter";
import { Problem, Waiting } from "../../kit/states.tsx";
import { api, type Outline } from "../api.ts";
import { markWords } from "./marks.ts";
import { Said, ToolCall } from "./step.tsx";

const LOOK_AHEAD_PX = 500;
const ABOVE_ANCHOR_PX = 80;

/** Roughly, since the list can come to rest a line off. */
function hasAnchorInPlace(list: Element): boolean {
  const top = list.querySelector("[aria-current]")?.getBoundingClientRect().top;
  return (
    Math.abs(Number(top) - list.getBoundingClientRect().top - ABOVE_ANCHOR_PX) < ABOVE_ANCHOR_PX / 2
  );
}

function windowOf({ id, windows, windowSteps, steps }: Outline, index: number) {
  const place = Math.floor(index / windowSteps);
  const query = {
    last: String(windows[place]),
    count: String(Math.min(windowSteps, steps - place * windowSteps)),
  };
  return queryOptions({
    queryKey: ["steps", id, query],
    queryFn: () => parseResponse(api.steps.$get({ query })),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

const windowsAround = (outline: Outline, place: number) =>
  [place - 1, place, place + 1]
    .map((one) => one * outline.windowSteps)
    .filter((index) => index >= 0 && index < outline.steps)
    .map((index) => windowOf(outline, index));

const Row = memo(
  ({ outline, index, unfolded }: { outline: Outline; index: number; unfolded: Set<string> }) => {
    // As the session grows its last window gets a new name, and the old one serves meanwhile.
    const { data, error } = useQuery({
      ...windowOf(outline, index),
      placeholderData: (before) => before,
    });
    const step = data?.items[index % outline.windowSteps];
    const isAnchor = index === outline.anchor;
    const element = useRef<HTMLDivElement>(null);
    const search = useSearch();
    useEffect(() => {
      const words = new URLSearchParams(search).getAll("mark").filter(Boolean);
      return isAnchor && element.current && words.length > 0
        ? markWords(element.current, words)
        : undefined;
    }, [isAnchor, search]);
    return (
      <div ref={element} className="step" aria-current={isAnchor ? "location" : undefined}>
        {step?.kind === "chat" && <Said step={step} isAnchor={isAnchor} />}
        {step?.kind === "tool" && (
          <ToolCall call={step} project={outline.project} unfolded={unfolded} />
        )}
        {!step && (
          <div className="unloaded">
            <Problem error={error} />
          </div>
        )}
      </div>
    );
  },
);

export function Steps({ outline, at }: { outline: Outline; at: string | undefined }) {
  const { steps, anchor, windowSteps } = outline;
  const list = useRef<VirtuosoHandle>(null);
  // The list would hide its rows for another 150 ms, in case they move.
  const [isPlaced, setPlaced] = useState(false);
  const [unfolded] = useState(() => new Set(at ? [at] : []));
  const [place, setPlace] = useState(Math.floor((anchor ?? 0) / windowSteps));
  const client = useQueryClient();
  const isLoaded = useQueries({
    queries: windowsAround(outline, place),
    combine: (all) => all.every(({ isPending }) => !isPending),
  });
  // The list finds its starting place by measuring rows, so they must have their real heights.
  const [hasStarted, setStarted] = useState(false);
  if (isLoaded && !hasStarted) setStarted(true);
  if (!hasStarted) return <Waiting />;

  /** Rows that were still loading would grow afterwards, and push the end out of view. */
  async function jump(index: number): Promise<void> {
    const windows = windowsAround(outline, Math.floor(index / windowSteps));
    await Promise.all(windows.map((window) => client.prefetchQuery(window)));
    list.current?.scrollToIndex({ index, align: index === 0 ? "start" : "end" });
  }
  return (
    <>
      <Virtuoso
        ref={list}
        className={isPlaced ? "steps placed" : "steps"}
        onScroll={({ currentTarget }) => setPlaced(isPlaced || hasAnchorInPlace(currentTarget))}
        role="region"
        aria-label="Conversation"
        totalCount={steps}
        initialTopMostItemIndex={{
          index: anchor ?? 0,
          align: "start",
          offset: anchor ? -ABOVE_ANCHOR_PX : 0,
        }}
        defaultItemHeight={100}
        increaseViewportBy={LOOK_AHEAD_PX}
        followOutput
        rangeChanged={({ startIndex }) => setPlace(Math.floor(startIndex / windowSteps))}
        itemContent={(index) => <Row outline={outline} index={index} unfolded={unfolded} />}
      />
      <div className="jumps">
        <button type="button" className="button" aria-label="To the start" onClick={() => jump(0)}>
          <ArrowUpToLine />
        </button>
        <button
          type="button"
          className="button"
          aria-label="To the end"
          onClick={() => jump(steps - 1)}
        >
          <ArrowDownToLine />
        </button>
      </div>
    </>
  );
}
