// Sends taps and forms without a page load, and keeps what is picked or typed through a failure or a reload.
{
  const DOUBLE_TAP_MS = 450;
  const MAX_TAPS = 20; // as in games/web/game/forms.py
  const RETRY_MS = 2000;
  const taps = []; // that the server has not answered yet
  const sending = new Set(); // forms
  let lastTap = { id: "", at: -Infinity };
  let unanswered = null; // the last form, if it got no answer
  let quietUntil = 0; // until then a tap sends no form, as it may be the second of a double tap
  let retry;

  // Each tap shows at once. Confirm waits for the answer, since until then it would not play what the player sees.
  function showWaitingTaps() {
    document.querySelectorAll("[name=tap]").forEach((button) => setFlag(button, "aria-busy", taps.includes(button.id)));
    if (byId("confirm")) setFlag(byId("confirm"), "aria-disabled", taps.length > 0);
  }

  const setFlag = (element, name, on) => (on ? element.setAttribute(name, "true") : element.removeAttribute(name));

  // On a slow network, all the taps that were made during one request go in the next.
  async function sendTaps(isRetry) {
    clearTimeout(retry);
    const answered = await enqueue(async () => {
      const batch = taps.slice(0, MAX_TAPS);
      const headers = { "X-Picking": "1", ...(isRetry && UNWATCHED) };
      if (batch.length && byId("pick")) await load(location.pathname + draftQuery(batch), { headers });
      taps.splice(0, batch.length);
    });
    showWaitingTaps();
    if (answered) return;
    setOpen("offline", true);
    retry = setTimeout(sendTaps, RETRY_MS, true);
  }

  function tap(id, at) {
    const counts = /^(pile|return|swap)-/.test(id); // tapping these twice means two of them
    const replacesLast = lastTap.id.startsWith("extra-") && byId("choices").contains(byId(id)); // the next choice
    const isDouble = ((!counts && id === lastTap.id) || replacesLast) && at - lastTap.at < DOUBLE_TAP_MS;
    lastTap = { id, at };
    if (isDouble || sending.has(byId("confirming"))) return;
    taps.push(id);
    quietUntil = 0;
    if (unanswered?.form === byId("confirming")) unanswered = null;
    closeAnswers();
    showWaitingTaps();
    sendTaps(false);
  }

  // The position and the move are those that the player saw, whatever arrives before the request leaves. A form that
  // got no answer may have arrived, so it is sent again exactly as it was, which the server knows for a repeat.
  function bodyOf(form, button, request) {
    if (unanswered?.form === form && unanswered.request === request) return unanswered.body;
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    return body;
  }

  async function send(form, button) {
    if (sending.has(form)) return;
    const field = form.querySelector("input[type=text]");
    const request = field?.value ?? (form === byId("confirming") ? "" : button.value);
    const [body, { pathname }] = [bodyOf(form, button, request), new URL(form.action)];
    let response;
    sending.add(form);
    setFlag(form, "aria-busy", true);
    quietUntil = performance.now() + DOUBLE_TAP_MS;
    if (field) field.value = "";
    const answered = await enqueue(async () => {
      response = await load(pathname + draftQuery(), { method: "POST", body, headers: { "X-Script": "1" } });
    });
    sending.delete(form);
    setFlag(form, "aria-busy", false);
    setOpen("unsent", !answered);
    unanswered = answered ? null : { form, request, body };
    if (field && !response?.ok) field.value = `${request} ${field.value}`.trim();
    if (field) keepText(field);
    if (answered) follow(response, form);
  }

  // Go where the answer leads: to another page, to the question about resigning, or to a hint on the board.
  function follow(response, form) {
    const query = new URL(response.url).searchParams;
    if (response.status === 204) {
      ifPossible(() => history.replaceState(null, "", location.pathname));
      location.assign(response.headers.get("Location"));
    } else if (query.has("resign") || query.has("hint")) {
      if (query.has("hint")) scrollTo(0, 0);
      else byId("resign").scrollIntoView({ block: "nearest" });
      quietUntil = performance.now() + DOUBLE_TAP_MS;
    } else if (form.id === "buttons") {
      quietUntil = performance.now() + DOUBLE_TAP_MS; // a second Undo would take back a second move
    }
  }

  const textKey = (field) => `text ${table().game} ${field.id}`;
  const keepText = (field) => ifPossible(() => sessionStorage.setItem(textKey(field), field.value));

  function restoreTexts() {
    for (const field of document.querySelectorAll("[data-send] input[type=text]")) {
      if (!sending.has(field.form)) field.value ||= ifPossible(() => sessionStorage.getItem(textKey(field))) ?? "";
    }
  }

  // A button that has just appeared, or has just changed its meaning, was not what the finger was aiming at.
  const buttons = () => document.querySelectorAll("[data-send] button, #choices a, #choices button");
  const meaning = (button) => (button.id === "confirm" ? table().position : `${button.id} ${button.value ?? ""}`);
  const seen = new WeakMap([...buttons()].map((button) => [button, { meaning: meaning(button), since: -Infinity }]));

  document.addEventListener("table:shown", ({ detail: { moved } }) => {
    if (moved && !unanswered?.body.has("say")) unanswered = null; // it was for another table
    for (const button of buttons()) {
      if (seen.get(button)?.meaning !== meaning(button)) seen.set(button, { meaning: meaning(button), since: performance.now() });
    }
    showWaitingTaps();
    restoreTexts();
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button, a");
    if (!event.detail || !seen.has(button) || button.name === "tap") return; // a key has no `detail`, and a pick is harmless
    if (event.timeStamp < Math.max(quietUntil, seen.get(button).since + DOUBLE_TAP_MS)) event.preventDefault();
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form === byId("confirming") && taps.length) return event.preventDefault();
    if (form !== byId("pick") && !("send" in form.dataset)) return;
    event.preventDefault();
    if (form === byId("pick")) tap(event.submitter.id, event.timeStamp);
    else send(form, event.submitter);
  }, true);

  document.addEventListener("input", ({ target }) => target.matches("[data-send] input[type=text]") && keepText(target));
  addEventListener("online", () => sendTaps(true));
  restoreTexts();
}
