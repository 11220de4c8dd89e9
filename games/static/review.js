// Review page: polls the review's progress every second, and reloads the page when it is done.
const progressBar = document.querySelector("progress");

async function pollProgress() {
  const response = await fetch("?pulse").catch(() => null);
  if (response?.ok) progressBar.value = Number(await response.text());
  if (progressBar.value >= 100) location.replace(location.pathname);
  else setTimeout(pollProgress, 1000);
}

if (progressBar) pollProgress();
