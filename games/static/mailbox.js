// Local mailbox: sizes the iframe to fit its mail, and copies a tapped move into the reply form without a page load.
const frame = document.querySelector("iframe");

function setUpFrame() {
  const mail = frame.contentDocument;
  if (!mail?.getElementById("splendor-mail")) return;
  frame.style.blockSize = `${mail.body.scrollHeight}px`;
  mail.onclick = (event) => {
    const query = new URLSearchParams(event.target.closest("a")?.search);
    const form = document.querySelector(".reply-bar");
    if (!form || !query.has("text")) return;
    event.preventDefault();
    form.elements.to.value = query.get("to");
    form.elements.text.value = query.get("text");
    form.querySelector("button").focus({ preventScroll: true });
  };
}

if (frame) {
  frame.addEventListener("load", setUpFrame);
  addEventListener("resize", setUpFrame);
  setUpFrame();
}
