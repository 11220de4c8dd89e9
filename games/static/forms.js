// Every page: ignores a second submit of a form while the first is under way. The server would answer both alike, but
// the browser would drop the first request and start again. A submit that another script has taken over is left alone.
// It also brings the refusal of a form into view.
{
  // No event says that a load was stopped or became a download, so the form is given back after a while.
  const BUSY_MS = 5000;
  const timers = new Map();

  function release(form) {
    clearTimeout(timers.get(form));
    timers.delete(form);
    form.removeAttribute("aria-busy");
  }

  // On the window, so that it runs after the listeners of the form and of the document.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (timers.has(form)) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    timers.set(form, setTimeout(release, BUSY_MS, form));
  });

  // On a fast connection the second tap of a double tap lands on the next page, where another button may be.
  const DOUBLE_TAP_MS = 500;
  const DOUBLE_TAP_PIXELS = 24;
  const page = Math.random();
  addEventListener("click", (event) => {
    if (!event.detail || event.target.closest("button")?.form?.getAttribute("method") !== "post") return;
    const tap = { at: Date.now(), x: event.clientX, y: event.clientY, page };
    try {
      const last = JSON.parse(sessionStorage.getItem("last tap"));
      const isNear = last && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PIXELS;
      if (isNear && last.page !== tap.page && tap.at - last.at < DOUBLE_TAP_MS) event.preventDefault();
      else sessionStorage.setItem("last tap", JSON.stringify(tap));
    } catch {
      // Some private windows have no storage.
    }
  });

  // `autofocus` does this with scripts off, but not if the address has a fragment or the scroll position is restored.
  addEventListener("pageshow", (event) => {
    const refusal = event.persisted ? null : document.querySelector(".form-refusal");
    refusal?.focus();
    refusal?.scrollIntoView({ block: "nearest" });
  });

  // Back may restore the page as it was left. Its forms then get a new field, or the server would see a repetition.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    for (const form of document.querySelectorAll("form[method=post]")) {
      release(form);
      form.querySelector("[name=restored]")?.remove();
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "restored", value: Date.now() }));
    }
  });
}
