// Transcripts are not trusted: HTML stays text, an image is named and never fetched, and a link must lead to the web.
import { clip } from "@baton/client/text";
import { memo, type ReactNode, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import ReactMarkdown, { type Components } from "react-markdown";
import rehypeHighlight from "rehype-highlight";
import remarkGfm from "remark-gfm";

/** A longer text is cut, or shown whole as it was typed, since parsing it could take seconds. */
const RENDERED_CHARACTERS = 12_000;

/** Quotes and lists that are nested deeper than anyone writes them would overflow the stack. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){30}/m;

/** Set up once, for the first code. It would otherwise register every language again for each message. */
let highlight: ReturnType<typeof rehypeHighlight> | undefined;
function highlighter() {
  highlight ??= rehypeHighlight();
  return highlight;
}
const FENCE = /```|~~~/;

/** A message's headings are not the page's. */
const Heading = ({ children }: { children?: ReactNode }) => (
  <p className="prose-heading">{children}</p>
);

const COMPONENTS: Components = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, Heading])),
  a: ({ href = "", children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  img: ({ src, alt }) => <code>{`![${alt}](${clip(String(src), 200)})`}</code>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

export const Markdown = memo(
  ({ text, isWhole: startsWhole = false }: { text: string; isWhole?: boolean }) => {
    const isLong = text.length > RENDERED_CHARACTERS;
    const [isWhole, setWhole] = useState(isLong && startsWhole);
    return (
      <div className="prose" dir="auto">
        <ErrorBoundary fallback={<p>{text}</p>}>
          {isWhole || TOO_DEEP.test(text) ? (
            <p>{text}</p>
          ) : (
            <ReactMarkdown
              remarkPlugins={[remarkGfm]}
              rehypePlugins={FENCE.test(text) ? [highlighter] : []}
              components={COMPONENTS}
              urlTransform={String}
            >
              {clip(text, RENDERED_CHARACTERS)}
            </ReactMarkdown>
          )}
        </ErrorBoundary>
        {isLong && !isWhole && (
          <button type="button" className="button" onClick={() => setWhole(true)}>
            Show all {text.length.toLocaleString()} characters
          </button>
        )}
      </div>
    );
  },
);
