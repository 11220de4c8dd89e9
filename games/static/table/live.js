// Follows a table or a waiting room over a WebSocket, or by polling where there is none, and says when the player is there.
{
  const POLL_MS = 2000;
  const IDLE_POLL_MS = 15_000; // in a hidden tab, and after IDLE_AFTER_MS without a change
  const IDLE_AFTER_MS = 600_000;
  const SILENCE_MS = 60_000; // the server repeats the version every 25 seconds
  const HERE_EVERY_MS = 15_000;
  const MAX_RECONNECT_MS = 60_000;
  let socket, silence, reconnect, audio, latest;
  let reconnectMs = 1000;
  let [changedAt, inputAt, saidHereAt] = [Date.now(), 0, 0];
  let wasMyTurn = "myTurn" in table();
  let isGone = false;

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const isBehind = () => !isGone && latest && table().version && latest !== table().version;

  // If the page still differs after a refresh, it is the newer of the two.
  const catchUp = () =>
    enqueue(async () => {
      const wanted = latest;
      if (!isBehind()) return;
      await refresh();
      changedAt = Date.now();
      if (latest === wanted) latest = null;
    });

  function connect() {
    clearTimeout(reconnect);
    if (isGone || socket) return;
    socket = new WebSocket(location.origin.replace("http", "ws") + table().live);
    socket.onclose = dropSocket;
    socket.onmessage = ({ data }) => {
      latest = data;
      reconnectMs = 1000;
      setOpen("offline", false);
      expectMessage();
      if (!saidHereAt && Date.now() - inputAt < SILENCE_MS) sayHere();
      catchUp();
    };
    expectMessage();
  }

  function expectMessage() {
    clearTimeout(silence);
    silence = setTimeout(dropSocket, SILENCE_MS);
  }

  function dropSocket() {
    if (!socket) return;
    clearTimeout(silence);
    socket.onclose = socket.onmessage = null;
    socket.close();
    [socket, saidHereAt] = [null, 0];
    reconnect = setTimeout(connect, reconnectMs * (0.5 + Math.random())); // spread out, after a restart of the server
    reconnectMs = Math.min(2 * reconnectMs, MAX_RECONNECT_MS);
  }

  async function poll() {
    if (isGone) return;
    if (!isOpen() && table().version) {
      // Outside the queue, so that a poll on a slow network delays no tap.
      const response = await fetch(`${location.pathname}?pulse`, { signal: AbortSignal.timeout?.(REQUEST_TIMEOUT_MS) }).catch(() => null);
      if (response && response.status < 500) latest = await response.text().catch(() => latest);
    }
    if (isBehind()) await catchUp();
    setTimeout(poll, document.hidden || Date.now() - changedAt > IDLE_AFTER_MS ? IDLE_POLL_MS : POLL_MS);
  }

  // A replay does not show the player their turn, so it does not count as being at the table.
  function sayHere() {
    if (!isOpen() || document.hidden || !("seat" in table() && table().version) || Date.now() - saidHereAt < HERE_EVERY_MS) return;
    saidHereAt = Date.now();
    socket.send("here");
  }

  function sayAway() {
    inputAt = saidHereAt = 0;
    if (isOpen()) socket.send("away");
  }

  const wantsSound = () => ifPossible(() => localStorage.getItem("sound")) === "on";

  function playSound() {
    audio ??= new AudioContext();
    audio.resume();
    [660, 880].forEach((frequency, at) => {
      const [tone, volume, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + at * 0.13];
      volume.gain.setValueAtTime(0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.4);
    });
  }

  function showSoundChoice() {
    if (!byId("sound")) return;
    byId("sound-choice").hidden = false;
    byId("sound").checked = wantsSound();
  }

  let wasLive = "version" in table();
  document.addEventListener("table:shown", () => {
    const [isMyTurn, isLive] = ["myTurn" in table(), "version" in table()];
    if (isMyTurn && !wasMyTurn && wasLive && wantsSound()) playSound();
    if (isMyTurn !== wasMyTurn && isLive && wasLive) document.dispatchEvent(new Event("moved")); // for the app's icon
    if (wasLive && !isLive) sayAway();
    [wasMyTurn, wasLive] = [isMyTurn, isLive];
    byId("icon").href = table().icon;
    showSoundChoice();
  });

  for (const type of ["pointerdown", "keydown", "wheel", "input"]) {
    document.addEventListener(type, (event) => {
      if (!event.isTrusted || isGone) return;
      inputAt = Date.now();
      if (wantsSound()) (audio ??= new AudioContext()).resume(); // a browser allows sound only after an input
      sayHere();
    }, { passive: true, capture: true });
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id !== "sound") return;
    ifPossible(() => localStorage.setItem("sound", target.checked ? "on" : "off"));
    if (target.checked) playSound();
  });

  // A phone may have cut the connection meanwhile without a word, and the player's other games may have moved on.
  function resume() {
    if (isGone) return;
    dropSocket();
    connect();
    if (table().version) enqueue(refresh);
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? sayAway() : resume()));
  addEventListener("online", resume);
  addEventListener("pagehide", dropSocket);
  document.addEventListener("table:gone", () => {
    isGone = true;
    dropSocket();
  });

  byId("icon").href = table().icon;
  showSoundChoice();
  connect();
  setTimeout(poll, POLL_MS);
}
