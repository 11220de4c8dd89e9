// Sends taps and forms without a page load, and keeps what is picked or typed through a failure or a reload.
{
  const DOUBLE_TAP_MS = 450;
  const MAX_TAPS = 20; // as in games/web/game/forms.py
  const RETRY_MS = 2000;
  const taps = []; // that the server has not answered yet
  const sending = new Set(); // forms
  let lastTap = { id: "", at: -Infinity };
  let unansweredChat = null; // the body of a message that may have arrived
  let retry;

  // Each tap shows at once. Confirm waits for the answer, since until then it would not play what the player sees.
  function showWaitingTaps() {
    document.querySelectorAll("[name=tap]").forEach((button) => setFlag(button, "aria-busy", taps.includes(button.id)));
    if (byId("confirm")) setFlag(byId("confirm"), "aria-disabled", taps.length > 0);
  }

  const setFlag = (element, name, on) => (on ? element.setAttribute(name, "true") : element.removeAttribute(name));

  // On a slow network, all the taps that were made during one request go in the next.
  async function sendTaps() {
    clearTimeout(retry);
    const answered = await enqueue(async () => {
      const batch = taps.slice(0, MAX_TAPS);
      if (batch.length && byId("pick")) await load(location.pathname + draftQuery(batch), { headers: { "X-Picking": "1" } });
      taps.splice(0, batch.length);
    });
    setOpen("offline", !answered);
    showWaitingTaps();
    if (!answered) retry = setTimeout(sendTaps, RETRY_MS);
  }

  function tap(id, at) {
    const counts = /^(pile|return|swap)-/.test(id); // tapping these twice means two of them
    const isDouble = !counts && id === lastTap.id && at - lastTap.at < DOUBLE_TAP_MS;
    lastTap = { id, at };
    if (isDouble || sending.has(byId("confirming"))) return;
    taps.push(id);
    closeAnswers();
    showWaitingTaps();
    sendTaps();
  }

  async function send(form, button) {
    if (sending.has(form) || (form === byId("confirming") && taps.length)) return;
    // The position and the move are those that the player saw, whatever arrives before the request leaves.
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    // The server knows a repeated message by the number of remarks that its first sender had seen.
    if (body.has("say") && body.get("say") === unansweredChat?.get("say")) body.set("heard", unansweredChat.get("heard"));
    const field = form.querySelector("input[type=text]");
    const [text, { pathname }] = [field?.value, new URL(form.action)];
    sending.add(form);
    setFlag(form, "aria-busy", true);
    const answered = await enqueue(async () => {
      const response = await load(pathname + draftQuery(), { method: "POST", body, headers: { "X-Script": "1" } });
      if (response.ok && field && field.value === text) field.value = "";
      if (new URL(response.url).searchParams.has("resign")) byId("resign").scrollIntoView({ block: "nearest" });
      else if (new URL(response.url).searchParams.get("move") && body.get("move") === "hint") scrollTo(0, 0);
    });
    sending.delete(form);
    setFlag(form, "aria-busy", false);
    setOpen("unsent", !answered);
    if (body.has("say")) unansweredChat = answered ? null : body;
    if (field) keepText(field);
  }

  const textKey = (field) => `text ${table().game} ${field.id}`;
  const keepText = (field) => ifPossible(() => sessionStorage.setItem(textKey(field), field.value));

  function restoreTexts() {
    for (const field of document.querySelectorAll("[data-send] input[type=text]")) {
      field.value ||= ifPossible(() => sessionStorage.getItem(textKey(field))) ?? "";
    }
  }

  // A button that has just appeared, or has just changed its meaning, was not what the finger was aiming at.
  const buttons = () => document.querySelectorAll("[data-send] button, #choices a, #choices button");
  const meaning = (button) => (button.id === "confirm" ? table().position : `${button.id} ${button.value ?? ""}`);
  const seen = new WeakMap([...buttons()].map((button) => [button, { meaning: meaning(button), since: -Infinity }]));

  document.addEventListener("table:shown", () => {
    for (const button of buttons()) {
      if (seen.get(button)?.meaning !== meaning(button)) seen.set(button, { meaning: meaning(button), since: performance.now() });
    }
    showWaitingTaps();
    restoreTexts();
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button, a");
    const isByFinger = event.detail > 0;
    if (isByFinger && button?.name !== "tap" && event.timeStamp - seen.get(button)?.since < DOUBLE_TAP_MS) event.preventDefault();
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form !== byId("pick") && !("send" in form.dataset)) return;
    event.preventDefault();
    if (form === byId("pick")) tap(event.submitter.id, event.timeStamp);
    else send(form, event.submitter);
  }, true);

  document.addEventListener("input", ({ target }) => target.matches("[data-send] input[type=text]") && keepText(target));
  addEventListener("online", sendTaps);
  restoreTexts();
}
