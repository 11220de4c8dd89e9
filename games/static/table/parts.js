// Brings the page's [data-part] elements up to date with a copy from the server. The table's scripts hold no game
// rules, and the page works without them. They share the names that they declare at the top level.
const byId = (id) => document.getElementById(id);
const table = () => byId("status").dataset;
const setOpen = (id, open) => byId(id)?.toggleAttribute("open", open);

// Change elements in place, so that focus, typed text, an open question and a finger that is down all stay.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && name !== "aria-busy" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    const isPlayersChoice = (name === "open" && old.matches("dialog")) || (name === "hidden" && !old.hidden);
    if (!isPlayersChoice && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const key = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""}`;
  const unused = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const at = unused.findIndex((each) => key(each) === key(child));
    if (at < 0) return child;
    morph(unused[at], child);
    return unused.splice(at, 1)[0];
  });
  unused.forEach((child) => child.remove());
  // Moving an element takes its focus, so white space moves around the elements instead.
  const elements = children.filter((child) => child.nodeType === Node.ELEMENT_NODE);
  elements.forEach((child, at) => old.children[at] === child || old.insertBefore(child, old.children[at] ?? null));
  children.reduceRight((next, child) => {
    if (!elements.includes(child) && (child.parentNode !== old || child.nextSibling !== next)) old.insertBefore(child, next);
    return child;
  }, null);
}

// The text of each [data-tell] element, with a picture's label in its place.
const toldTexts = () =>
  [...document.querySelectorAll("[data-tell]")].map((element) => {
    const copy = element.cloneNode(true);
    copy.querySelectorAll("[role=img]").forEach((picture) => picture.replaceWith(` ${picture.getAttribute("aria-label")}. `));
    return copy.textContent.replace(/\s+/g, " ").trim();
  });

const shownPieces = () => new Map([...document.querySelectorAll("[data-shows]")].map((piece) => [piece, piece.dataset.shows]));

function animateChanges(before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [piece, shows] of shownPieces()) {
    if (before.get(piece) === shows) continue;
    const start = piece.matches(".card") ? { transform: "scaleX(0)", opacity: 0.4 } : { transform: "scale(1.3)" };
    piece.animate([start, { transform: "none", opacity: 1 }], { duration: 400, easing: "ease-out" });
  }
}

// Return a function that scrolls so that what the player is using is where it was, if a panel above it has changed size.
function keepPlace() {
  const isOnScreen = (element) => element.getBoundingClientRect().top > 0 && element.getBoundingClientRect().top < innerHeight;
  const anchor = scrollY > 0 && [document.activeElement, ...document.querySelectorAll(".side section")].find((each) => each.closest(".side") && isOnScreen(each));
  if (!anchor || isOnScreen(byId("bar"))) return () => {};
  const { top } = anchor.getBoundingClientRect();
  return () => anchor.isConnected && scrollBy(0, anchor.getBoundingClientRect().top - top);
}

// Show a page or some parts of one. Then send "table:shown" to the other scripts.
function showParts(page) {
  const [focused, told, pieces, { position }] = [document.activeElement, toldTexts(), shownPieces(), table()];
  const restorePlace = keepPlace();
  for (const part of page.querySelectorAll("[data-part]")) {
    if (part.id === "answers") byId("answers").replaceChildren(); // an answer that was closed may come again
    morph(byId(part.id), part);
  }
  restorePlace();
  if (!focused.isConnected) byId(focused.id || "confirm")?.focus({ preventScroll: true });
  const news = toldTexts().filter((text) => !told.includes(text));
  if (news.length) byId("voice").textContent = news.join(" ");
  const moved = table().position !== position;
  if (moved) animateChanges(pieces);
  if (page.title) document.title = page.title;
  document.dispatchEvent(new CustomEvent("table:shown", { detail: { page, moved } }));
}

// Storage fails in some private windows, and so does Safari's history after 100 quick changes. Neither is essential.
function ifPossible(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
