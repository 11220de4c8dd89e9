// Shows how far the review has come, and the review once it is written.
const bar = document.querySelector("progress");

async function look() {
  const answer = await fetch("?pulse").catch(() => null);
  if (answer?.ok) bar.value = Number(await answer.text());
  if (bar.value >= 100) location.replace(location.pathname);
  else setTimeout(look, 1000);
}

if (bar) look();
