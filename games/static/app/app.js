// Every page: registers the service worker, and tells it when to correct the count on the icon and the notifications.
// A script that plays a move without a page load can dispatch the event "moved" on the document.
{
  const { worker, isDevice } = document.currentScript.dataset;

  async function tellWorker() {
    const registration = await navigator.serviceWorker.ready;
    registration.active.postMessage({ language: document.documentElement.lang, isDevice: isDevice !== undefined });
  }

  if (navigator.serviceWorker) {
    navigator.serviceWorker.register(worker).catch(() => {}); // a private window may refuse, and needs none
    tellWorker();
    document.addEventListener("visibilitychange", tellWorker); // on leaving too: that is when the icon is seen
    document.addEventListener("moved", tellWorker);
  }

  const pasteForm = document.getElementById("paste-link");
  if (pasteForm && navigator.standalone) {
    const field = pasteForm.querySelector("input");
    pasteForm.hidden = false;
    field.addEventListener("input", () => {
      field.setCustomValidity(field.value.startsWith(`${location.origin}/sign-in/`) ? "" : field.dataset.wrong);
    });
    pasteForm.addEventListener("submit", (event) => {
      event.preventDefault();
      location.assign(field.value);
    });
  }
}
