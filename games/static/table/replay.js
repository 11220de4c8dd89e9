// Steps through a game's history by button, link or slider, without a page load.
async function step(url) {
  if (!(await enqueue(() => load(url())))) setOpen("offline", true);
}
{
  const slider = byId("slider");
  let wantedPosition = null;

  function showCurrentMove() {
    const current = document.querySelector(".moves [aria-current]");
    if (current) current.closest(".moves").scrollTop = current.offsetTop - 100;
  }

  document.addEventListener("table:shown", ({ detail: { page, moved } }) => {
    const fresh = page.getElementById("slider");
    if (!fresh) return;
    slider.max = fresh.max;
    if (wantedPosition === null && !slider.matches(":active")) slider.value = fresh.getAttribute("value");
    if (moved) showCurrentMove();
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-step]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { href } = link;
    // A button is read again when its turn comes, so that each of several quick taps goes one move further.
    await step(() => (link.closest(".stepper") ? link.href : href));
    if (link.id.startsWith("move-") && byId("status").getBoundingClientRect().top < 0) scrollTo(0, 0);
  });

  slider.addEventListener("input", () => {
    const isQueued = wantedPosition !== null;
    wantedPosition = slider.value;
    if (isQueued) return;
    step(() => {
      const url = `${slider.form.action}?to=${wantedPosition}`;
      wantedPosition = null;
      return url;
    });
  });
  showCurrentMove();
}
