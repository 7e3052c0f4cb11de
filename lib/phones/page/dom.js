// Building elements. Text only ever goes in as text.

const isShown = value => value !== undefined && value !== null && value !== false;

/** Replace a node's children. They may be in nested lists, and those that are false are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(isShown));
  return node;
}

/** Set a node's attributes, and its listeners, which are functions named as `onclick` is. */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (isShown(value)) node.setAttribute(name, value);
    else node.removeAttribute(name);
  }
  return node;
}

/** Return a maker of elements, which takes a tag with any classes, as in "p.soft.wide". */
const makerIn = namespace => (selector, attributes = {}, ...children) => {
  const [tag, ...classes] = selector.split(".");
  const node = set(document.createElementNS(namespace, tag), { class: classes.join(" ").trim() || null });
  return fill(set(node, attributes), children);
};
export const html = makerIn("http://www.w3.org/1999/xhtml");
export const svg = makerIn("http://www.w3.org/2000/svg");

const shownFacts = new WeakMap();

/** Fill a node only if its facts have changed, so that it keeps the focus and is not read out again. */
export function refill(node, facts, make) {
  const stamp = JSON.stringify(facts ?? null);
  if (shownFacts.get(node) === stamp) return false;
  shownFacts.set(node, stamp);
  fill(node, make());
  return true;
}

export const classes = flags => Object.keys(flags).filter(name => flags[name]).join(" ");
export const say = (node, text) => refill(node, text, () => text);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const listed = names => new Intl.ListFormat("en-GB").format(names);
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
