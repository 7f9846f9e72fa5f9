// The text's paragraphs. One is drawn again only when what lies on it changes.
import { useEffect, useLayoutEffect, useRef, useState } from "../../vendor/hooks.js";
import { MarkedParagraph, byParagraph } from "../../harem/marks.js";
import { html } from "../../shell/html.js";

/**
 * @typedef {import("./selection.js").Stretch} Stretch
 * @typedef {import("./selection.js").Sheet} Sheet
 * @typedef {{current: HTMLElement | null}} Root the element that holds them
 */

/**
 * @param {Root} root
 * @param {Sheet} sheet
 * @param {import("../../harem/marks.js").Marks[]} marks by paragraph
 */
export function useParagraphs(root, { body, material, paragraphs, selection }, marks) {
  /** @type {(spans: Stretch[], look: string) => import("../../harem/marks.js").Highlight[][]} */
  const highlighted = (spans, look) => byParagraph(spans.map(([start, end]) => [start, end, look]), paragraphs);
  const selected = highlighted(selection ? [[selection.start, selection.end]] : [], "selected-words");

  // A common word is offered in every paragraph, so only those in sight are underlined, after the mark is painted.
  const inSight = useInSight(root, material);
  const [offer, setOffer] = useState(body.offer);
  useEffect(() => setOffer(body.offer), [body.offer]);
  const offered = highlighted(offer?.places ?? [], "offered");

  const drawn = useRef(/** @type {{material: unknown, from: unknown[], node: unknown}[]} */ ([]));
  drawn.current = paragraphs.map((pieces, number) => {
    const { entities, alts, omitted } = marks[number];
    const highlights = [...(inSight.has(number) ? offered[number] : []), ...selected[number]];
    const [from, last] = [[pieces, ...entities, ...alts, "omitted", ...omitted, ...highlights], drawn.current[number]];
    // Preact passes over a node that it has drawn before.
    if (last?.material === material && isSame(from, last.from)) return last;
    const node = html`<${MarkedParagraph} pieces=${pieces} marks=${marks[number]} categories=${material.labels} highlights=${highlights} />`;
    return { material, from, node };
  });
  return drawn.current.map(({ node }) => node);
}

/** @type {(one: unknown[], other: unknown[]) => boolean} */
const isSame = (one, other) =>
  one.length === other.length && one.every((each, n) => each === other[n] || JSON.stringify(each) === JSON.stringify(other[n]));

/**
 * The numbers of the paragraphs that can be seen.
 * @param {Root} root
 * @param {unknown} material
 */
function useInSight(root, material) {
  const [inSight, setInSight] = useState(/** @type {Set<number>} */ (new Set()));
  useLayoutEffect(() => {
    const [paragraphs, seen] = [[...(root.current?.children ?? [])], new Set()];
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) seen[isIntersecting ? "add" : "delete"](paragraphs.indexOf(target));
      setInSight(new Set(seen));
    });
    for (const each of paragraphs) observer.observe(each);
    return () => observer.disconnect();
  }, [material]);
  return inSight;
}
