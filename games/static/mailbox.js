// The mail's frame grows to its height, and a tap on a move fills in the reply without leaving the page.
const frame = document.querySelector("iframe");

function fit() {
  const mail = frame.contentDocument;
  if (!mail?.getElementById("splendor-mail")) return;
  frame.style.blockSize = `${mail.body.scrollHeight}px`;
  mail.onclick = (event) => {
    const asked = new URLSearchParams(event.target.closest("a")?.search);
    const form = document.querySelector(".reply-bar");
    if (!form || !asked.has("text")) return;
    event.preventDefault();
    form.elements.to.value = asked.get("to");
    form.elements.text.value = asked.get("text");
    form.querySelector("button").focus({ preventScroll: true });
  };
}

if (frame) {
  frame.addEventListener("load", fit);
  addEventListener("resize", fit);
  fit();
}
