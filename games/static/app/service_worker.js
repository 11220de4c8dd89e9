// The service worker: shows pushes, opens their games, keeps the count on the icon, and shows a page when offline.
// It stores only that page and its files. games/web/app/installing.py serves it, with `config` put in front.

const OFFLINE_CACHE = `offline-${config.version}`;
const LANGUAGE_CACHE = "language";
const LANGUAGE_KEY = "/offline/language";
const SYNC_TIMEOUT_MS = 10_000;

// Offline

addEventListener("install", (event) => {
  const urls = [...Object.values(config.offlinePages), ...config.offlineFiles];
  const requests = urls.map((url) => new Request(url, { credentials: "omit" }));
  event.waitUntil(caches.open(OFFLINE_CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(activate()));

async function activate() {
  for (const name of await caches.keys()) if (![OFFLINE_CACHE, LANGUAGE_CACHE].includes(name)) await caches.delete(name);
  await registration.navigationPreload?.enable(); // a page then loads while this worker is still starting
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(loadPage(event));
  } else if (config.offlineFiles.some((url) => request.url === location.origin + url)) {
    event.respondWith(stored(request.url).then((response) => response ?? fetch(request)));
  }
});

const stored = (url) => caches.match(url, { ignoreVary: true });

async function loadPage(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    const pages = config.offlinePages;
    return (await stored(pages[await storedLanguage()] ?? Object.values(pages)[0])) ?? Response.error();
  }
}

const storedLanguage = async () => (await stored(LANGUAGE_KEY))?.text();

async function storeLanguage(language) {
  if (language === (await storedLanguage())) return;
  await (await caches.open(LANGUAGE_CACHE)).put(LANGUAGE_KEY, new Response(language));
}

// Notifications

addEventListener("push", (event) => event.waitUntil(showPush(event.data.json())));

let pushCount = 0;

async function showPush({ title, body, lang, dir, tag, path, isTurn, waiting }) {
  pushCount++;
  // Safari replaces nothing by its tag, and a browser without `renotify` would replace it in silence.
  if (!("renotify" in (self.Notification?.prototype ?? {}))) await closeNotifications((shown) => shown.tag === tag);
  const { icon, badge } = config;
  await registration.showNotification(title, { body, lang, dir, tag, icon, badge, renotify: true, data: { path, isTurn } });
  await setCount(waiting);
}

async function closeNotifications(isOutdated) {
  for (const shown of await registration.getNotifications().catch(() => [])) if (isOutdated(shown)) shown.close();
}

const setCount = (count) => navigator.setAppBadge?.(count).catch(() => {}); // 0 clears it

addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  event.waitUntil(openPage(notification.data.path, notification.tag));
});

// Open the path in a window that shows this game, or another table or My games, or else in a new one.
// Any other page may have a form that is half filled in.
async function openPage(path, gameId) {
  const url = new URL(path, location.origin);
  if (url.origin !== location.origin) return;
  const windows = (await clients.matchAll({ type: "window" })).filter((each) => each.frameType !== "nested");
  const showsGame = (each) => [path, `/games/${gameId}/`].some((start) => new URL(each.url).pathname.startsWith(start));
  const reused = windows.find(showsGame) ?? windows.find((each) => /^\/(play|games|my-games)\//.test(new URL(each.url).pathname));
  if (reused) {
    await reused.focus().catch(() => {});
    if (await reused.navigate(url.href).then(() => true, () => false)) return;
  }
  await clients.openWindow(url.href);
}

// Keeping in step with the site

addEventListener("message", (event) => {
  event.waitUntil(Promise.all([storeLanguage(event.data.language), sync(event.data.isDevice)]));
});

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(sync(true)));

// A failure, such as being offline, changes nothing: the next page tries again.
async function sync(isDevice) {
  if (!registration.pushManager) return;
  await navigator.locks?.request("push-subscription", () => syncSubscription(isDevice)).catch(() => {});
}

async function syncSubscription(isDevice) {
  const { pushManager } = registration;
  const subscription = await pushManager.getSubscription();
  if (!subscription && !isDevice) return;
  const pushesBefore = pushCount;
  const answer = await report(subscription);
  const waiting = answer.waiting ?? [];
  const isCurrent = () => pushCount === pushesBefore; // a push that came meanwhile may be newer than the answer
  await closeNotifications((shown) => !answer.isDevice || (isCurrent() && shown.data?.isTurn && !waiting.includes(shown.tag)));
  if (isCurrent() || !answer.isDevice) await setCount(waiting.length);
  if (!answer.isDevice || answer.subscribeWith) await subscription?.unsubscribe();
  if (answer.subscribeWith) {
    await report(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: answer.subscribeWith }));
  }
}

async function report(subscription) {
  const permission = subscription ? "granted" : await registration.pushManager.permissionState({ userVisibleOnly: true });
  const serverKey = subscription && toBase64Url(subscription.options.applicationServerKey);
  const response = await fetch(config.syncUrl, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ permission, subscription: subscription && { ...subscription.toJSON(), serverKey } }),
    signal: AbortSignal.timeout(SYNC_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function toBase64Url(buffer) {
  return btoa(String.fromCharCode(...new Uint8Array(buffer))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
