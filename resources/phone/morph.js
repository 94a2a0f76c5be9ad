// Changes the page in place, so that scrolling, focus and half-typed text survive each screen.

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}

// Makes the old element's children match the fresh one's.
export function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const present = old.childNodes[at];
    if (!present) {
      old.append(node);
    } else if (present.nodeName !== node.nodeName || present.id !== node.id) {
      present.replaceWith(node);
    } else if (node.nodeType !== Node.ELEMENT_NODE) {
      if (present.data !== node.data) present.data = node.data;
    } else if (!present.isEqualNode(node)) {
      copyAttributes(node, present);
      morph(present, node);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}
