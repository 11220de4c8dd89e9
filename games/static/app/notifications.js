// Notifications page: says whether this browser can get web push, subscribes it, and offers to install the app.
{
  const form = document.getElementById("add-device");
  const button = form.querySelector("button");
  const installButton = document.getElementById("install");
  const WORKER_TIMEOUT_MS = 15_000;

  function show(state) {
    for (const element of document.querySelectorAll("[data-when]")) {
      element.hidden = !element.dataset.when.split(" ").includes(state);
    }
  }

  function currentState() {
    if (!isSecureContext) return "insecure";
    if (!(navigator.serviceWorker && navigator.locks && window.PushManager && window.Notification)) {
      // Only Apple's browsers have `standalone`, and on a Mac they need no Home Screen.
      return navigator.standalone === false && navigator.maxTouchPoints ? "not-installed" : "unsupported";
    }
    if (Notification.permission === "denied") return "denied";
    return "isOn" in form.dataset && Notification.permission === "granted" ? "on" : "off";
  }

  async function subscribe() {
    const timeout = new Promise((_, reject) => setTimeout(reject, WORKER_TIMEOUT_MS));
    const { pushManager } = await Promise.race([navigator.serviceWorker.ready, timeout]);
    const { serverKey } = form.dataset;
    // An earlier subscription may have been another player's, whose pushes could still be on their way.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey });
    form.elements.subscription.value = JSON.stringify({ ...subscription.toJSON(), serverKey });
    // The redirect is not followed, so that its message is left for the page that is loaded next.
    const response = await fetch(location.pathname, { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" });
    if (response.type !== "opaqueredirect") throw new Error(response.statusText);
  }

  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      const permission = await Notification.requestPermission(); // first, since Safari asks only during a tap
      if (permission === "granted") {
        // The service worker ends a subscription that the site does not know, so it must wait until the site does.
        await navigator.locks.request("push-subscription", subscribe);
        return location.replace(location.pathname);
      }
      show(permission === "denied" ? "denied" : "unanswered");
    } catch {
      show("failed");
    }
    button.disabled = false;
  });

  addEventListener("beforeinstallprompt", (offer) => {
    installButton.hidden = false;
    installButton.onclick = () => {
      installButton.hidden = true; // an offer can be used once
      offer.prompt();
    };
  });

  show(currentState());
}
