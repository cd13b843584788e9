// Making elements. Text is only ever added as text, so that a ruleset's words are never read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} shape A tag and its classes, as in "p.note.small".
 * @param {...(Child | Child[])} children
 */
export function make(shape, ...children) {
  const [tag, ...classes] = shape.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
  return element;
}

/** @template {Element} T @param {T} element @param {Record<string, string | number>} attributes */
export function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {HTMLElement} element @param {Record<string, string | number>} variables For the style sheets. */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string} shape @param {() => void} onClick @param {...(Child | Child[])} children */
export function button(shape, onClick, ...children) {
  const element = make(`button${shape}`, ...children);
  element.onclick = onClick;
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement & HTMLDialogElement} */ (document.getElementById(id));
}

/** @param {Line[]} lines */
export function paragraphs(lines) {
  return lines.map(({ text, role }) => {
    const paragraph = make(`p.${role}`, role === "detail" ? text.trim().replace(/\s{3,}/g, "\n") : text);
    paragraph.classList.toggle("result", text.startsWith(" "));
    return paragraph;
  });
}

/** @param {string} title @param {...(Child | Child[])} children */
export function openSheet(title, ...children) {
  fill(byId("sheet-title"), title);
  fill(byId("sheet-body"), ...children);
  byId("sheet").showModal();
}
