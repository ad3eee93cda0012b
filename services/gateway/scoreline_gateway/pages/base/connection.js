// One socket for the page. It says when it is lost, and comes back by itself.

const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 15_000;
const FIRST_STATE_MS = 10_000;
const TICK_MS = 5_000;
const ASLEEP_MS = 15_000;
const LOST = "Connection lost. Reconnecting…";
const OFFLINE = "You are offline. Waiting for a connection…";
const ENDINGS = {
  4403: "Updates have stopped: you are signed out, or your place in this pool has changed.",
  4404: "Updates have stopped: something on this page was deleted.",
};

function show(state, words = "") {
  document.documentElement.dataset.connection = state;
  const status = document.getElementById("connection");
  if (status.textContent !== words) status.textContent = words;
}

export function connect(topics, onMessage) {
  const url = new URL("/api/v1/live", location.href.replace(/^http/, "ws"));
  for (const topic of topics) url.searchParams.append("topic", topic);
  let socket, timer, ended;
  let failures = 0;

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function open() {
    if (ended) return;
    drop();
    socket = new WebSocket(url);
    timer = setTimeout(retry, FIRST_STATE_MS);
    socket.onmessage = (message) => {
      clearTimeout(timer);
      failures = 0;
      show("live");
      onMessage(message.data);
    };
    socket.onclose = ({ code }) => {
      if (!(code in ENDINGS)) return retry();
      drop();
      ended = true;
      show("ended", ENDINGS[code]);
    };
  }

  function retry() {
    if (ended) return;
    drop();
    show("lost", navigator.onLine ? LOST : OFFLINE);
    // At random, so that a restarted gateway does not get all its readers back at once.
    const pause = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    timer = setTimeout(open, pause * (0.5 + Math.random()));
  }

  // A socket can die while a phone sleeps and still look open. A new one brings the present state.
  let awakeAt = Date.now();
  function wake() {
    if (document.hidden) return;
    if (Date.now() - awakeAt > ASLEEP_MS) open();
    awakeAt = Date.now();
  }
  setInterval(wake, TICK_MS);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && failures) open();
    else wake();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  addEventListener("online", open);
  addEventListener("offline", retry);
  open();
}
