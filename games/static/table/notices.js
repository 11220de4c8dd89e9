// Takes notices away once they are read or stale, and keeps one that the player has closed from coming back.
const closedKey = (notice) => `closed ${table().game} ${notice.id}`;
const closeAnswers = () => byId("answers").replaceChildren();
{
  const READING_MS_PER_LETTER = 70;
  const timed = new WeakSet();

  function tidy() {
    for (const notice of document.querySelectorAll("#notices > dialog")) {
      if (ifPossible(() => sessionStorage.getItem(closedKey(notice)))) notice.removeAttribute("open");
    }
    if (document.hidden) return;
    for (const notice of document.querySelectorAll(".notices :is(.success, .chat)[open]")) {
      if (timed.has(notice)) continue;
      timed.add(notice);
      const readingMs = 4000 + READING_MS_PER_LETTER * notice.querySelector("p").textContent.length;
      setTimeout(() => notice.close(), notice.matches(".chat") ? 2 * readingMs : readingMs);
    }
  }

  document.addEventListener("table:shown", ({ detail: { page, moved } }) => {
    // A refusal was about the table as it stood. A receipt stays true, so it may still be read.
    if (moved && !page.getElementById("answers")) byId("answers").querySelectorAll("dialog:not(.success)").forEach((each) => each.remove());
    if (moved) setOpen("unsent", false);
    tidy();
  });
  document.addEventListener("visibilitychange", tidy);
  byId("notices").addEventListener("close", ({ target }) => ifPossible(() => sessionStorage.setItem(closedKey(target), "1")), true);
  byId("notices").addEventListener("click", ({ target }) => {
    if (!target.matches(".chat a")) return;
    target.closest("dialog").close();
    setTimeout(() => byId("say").focus({ preventScroll: true }));
  });
  tidy();
}
