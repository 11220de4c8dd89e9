// Comfort only: it fetches what a click would have loaded, and swaps in the parts that differ. It knows no rule.
{
  const byId = (id) => document.getElementById(id);
  const slider = byId("slider");
  const served = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));
  let queue = Promise.resolve();
  let picked = ""; // the query of the move in the making
  let lastNews = Date.now();

  // One at a time, so that each of several quick taps builds on the one before.
  const inTurn = (job) => (queue = queue.then(job).catch(() => {}));

  function tell(part) {
    const words = [...part.querySelectorAll("[data-tell]")].map((told) => {
      const copy = told.cloneNode(true);
      copy.querySelectorAll("[role=img]").forEach((picture) => picture.replaceWith(` ${picture.ariaLabel}. `));
      return copy.textContent;
    });
    byId("voice").textContent = words.join(" ");
  }

  function swap(fresh) {
    const old = byId(fresh.id);
    if (!old || served.get(fresh.id) === fresh.outerHTML) return;
    served.set(fresh.id, fresh.outerHTML);
    const typed = [...old.querySelectorAll("input[type=text]")];
    old.replaceWith(fresh);
    for (const field of typed) if (field.value) byId(field.id)?.replaceWith(field);
    if (fresh.id === "status" || (fresh.id === "draft" && fresh.children.length)) tell(fresh);
  }

  async function show(address, headers = {}) {
    const answer = await fetch(address, { headers });
    if (!answer.ok) throw new Error(answer.statusText);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const focused = document.activeElement;
    page.querySelectorAll("[data-part]").forEach(swap);
    if (!focused.isConnected || focused !== document.activeElement) {
      (byId(focused.id) ?? document.querySelector(".draft :is(.choose button, #confirm:enabled)"))?.focus({ preventScroll: true });
    }
    const position = page.getElementById("slider");
    if (!position) return;
    document.title = page.title;
    slider.max = position.max;
    if (!slider.matches(":active")) slider.value = position.value;
    history.replaceState(null, "", new URL(answer.url).pathname);
    settle();
  }

  function settle() {
    document.body.classList.toggle("in-replay", !byId("status").dataset.pulse);
    const current = document.querySelector(".moves [aria-current]");
    if (current) current.closest(".moves").scrollTop = current.offsetTop - 100;
  }

  function pick(id) {
    inTurn(async () => {
      const button = byId(id);
      if (!button?.form) return;
      picked = `?${new URLSearchParams(new FormData(button.form, button))}`;
      const address = location.pathname + picked;
      await show(address, { "X-Picking": "1" }).catch(() => location.assign(address));
      if (byId("draft").children.length && !byId(id)?.closest("#draft")) byId(id)?.scrollIntoView({ block: "nearest" });
    });
  }

  const step = (link) => inTurn(() => show((byId(link.id) ?? link).href).catch(() => location.assign(link.href)));

  document.addEventListener("submit", (event) => {
    if (event.target.id !== "pick") return;
    event.preventDefault();
    pick(event.submitter.id);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-step]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    step(link);
  });

  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select") || event.altKey || event.ctrlKey || event.metaKey) return;
    const [back, forth] = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const id = { [back]: "previous", [forth]: "next" }[event.key];
    if (id) step(byId(id));
    if (event.key === "Escape" && byId("drop")) pick("drop");
  });

  let slidTo = null;
  slider.addEventListener("input", () => {
    const waiting = slidTo !== null;
    slidTo = slider.value;
    if (waiting) return;
    inTurn(() => {
      const address = `${slider.form.action}?to=${slidTo}`;
      slidTo = null;
      return show(address).then(() => slidTo !== null && (slider.value = slidTo));
    });
  });

  async function listen() {
    const known = byId("status").dataset.pulse;
    if (!known || document.hidden) return;
    const answer = await fetch(`${location.pathname}?pulse`);
    const pulse = answer.ok ? await answer.text() : known;
    if (pulse === known) return;
    lastNews = Date.now();
    if (parseInt(pulse) !== parseInt(known) || !byId("draft").children.length) picked = ""; // chat alone leaves it standing
    await show(location.pathname + picked);
  }

  function keepListening() {
    const quiet = Date.now() - lastNews;
    const pause = "hurry" in byId("status").dataset && quiet < 30_000 ? 400 : quiet < 600_000 ? 2000 : 15_000;
    setTimeout(() => inTurn(listen).then(keepListening), pause);
  }

  document.addEventListener("visibilitychange", () => inTurn(listen));
  settle();
  keepListening();
}
