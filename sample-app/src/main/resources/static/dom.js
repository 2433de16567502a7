// Everything goes into the page as text, never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** Returns the children of a dl for the pairs that have a value. */
export function definitions(pairs) {
  return pairs
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value]) => [element('dt', name), element('dd', value)]);
}

/** Gives a node these children, but keeps those that are unchanged, and so a selection in them. */
export function update(parent, children) {
  [...parent.childNodes].slice(children.length).forEach((surplus) => surplus.remove());
  children.forEach((child, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(child);
    else if (!old.cloneNode().isEqualNode(child.cloneNode())) old.replaceWith(child);
    else update(old, [...child.childNodes]);
  });
}
