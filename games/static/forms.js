// Every page: ignores a second submit of a form while the first is under way. The server would answer both alike, but
// the browser would drop the first request and start again. A submit that another script has taken over is left alone.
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
