// Fetches the page that a click would have loaded, one request at a time, so that each builds on the one before.
const REQUEST_TIMEOUT_MS = 20_000;
let queue = Promise.resolve();

// Run a job after those before it. The promise says whether it got an answer.
const enqueue = (job) => (queue = queue.then(job).then(() => true, () => false));

// The query string that shows the picked move again. With `data-keep`, the form's fields also say which board it is.
function draftQuery(taps = []) {
  const query = new URLSearchParams(byId("pick") ? new FormData(byId("pick")) : "");
  taps.forEach((tap) => query.append("tap", tap));
  return query.get("move") || taps.length || byId("pick")?.hasAttribute("data-keep") ? `?${query}` : "";
}

// The game has begun or is off. Opening a table starts its player's clock, so a hidden tab changes only its title.
function leaveWaitingRoom(url, title) {
  document.dispatchEvent(new Event("table:gone"));
  document.title = title;
  if (document.hidden) document.addEventListener("visibilitychange", () => location.replace(url), { once: true });
  else location.replace(url);
}

// Show the answer to a request, and return its response. Throws if the network or the server is down.
async function load(url, options = {}) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(REQUEST_TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  setOpen("offline", false);
  if (byId("waiting-room") && !page.getElementById("waiting-room")) {
    leaveWaitingRoom(response.url, page.title);
  } else if (page.querySelector("#felt, #waiting-room")) {
    showParts(page);
    ifPossible(() => history.replaceState(null, "", new URL(response.url).pathname + draftQuery()));
  } else if (response.status !== 204) {
    // An error page, such as that of a revoked link.
    document.dispatchEvent(new Event("table:gone"));
    document.title = page.title;
    document.querySelector("main").replaceWith(page.querySelector("main") ?? page.body.textContent);
  }
  return response;
}

// For a request while nobody may be looking, which must not count as opening the table: that starts the clock.
const UNWATCHED = { "X-Purpose": "refresh" };
const refresh = () => load(location.pathname + draftQuery(), { headers: UNWATCHED });
