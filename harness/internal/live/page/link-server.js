// The link to a player on this machine. Package serve describes its messages.
const token = document.querySelector("meta[name=tickshot-token]").content;
const gone = "The player has ended. Start it again, and open the address that it prints.";

export async function connect() {
  const socket = new WebSocket(`ws://${location.host}/link?token=${token}`);
  socket.binaryType = "arraybuffer";
  const waiting = [];
  let failure;
  const next = () => new Promise((resolve, reject) => (failure ? reject(failure) : waiting.push({ resolve, reject })));
  socket.onopen = socket.onmessage = (event) => waiting.shift().resolve(event.data);
  socket.onclose = ({ reason }) => {
    failure = new Error(reason ? `${reason[0].toUpperCase()}${reason.slice(1)}.` : gone);
    for (const { reject } of waiting) reject(failure);
  };
  await next();

  const picture = { width: 0, height: 0, words: null };
  return {
    async exchange(request) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
      const { status, sound } = decode(await next());
      return { status, sound, pixels: status.frame.rows ? next().then((runs) => decodeRuns(runs, status.frame, picture)) : null };
    },
    async quit() {
      await fetch("quit", { method: "POST", headers: { "X-Tickshot-Token": token } });
    },
  };
}

const utf8 = new TextDecoder();

function decode(message) {
  const [statusBytes, soundBytes] = new Uint32Array(message, 0, 2);
  const status = JSON.parse(utf8.decode(new Uint8Array(message, 8, statusBytes)));
  const sound = soundBytes ? new Float32Array(message, 8 + statusBytes, soundBytes / 4) : null;
  return { status, sound };
}

function decodeRuns(runs, { width, height, top, rows }, picture) {
  if (picture.width !== width || picture.height !== height) {
    Object.assign(picture, { width, height, words: new Int32Array(width * height) });
  }
  applyRuns(new Int32Array(runs), picture.words, top * width, width);
  return new Uint8Array(picture.words.buffer, top * width * 4, rows * width * 4);
}

// Below this many pixels, a loop is faster than a call of fill or copyWithin.
const short = 48;

function applyRuns(runs, pixels, at, width) {
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i], filled = run >>> 24;
    const end = at + (filled || run >>> 1);
    if (filled) {
      const colour = run | (0xff << 24);
      if (filled > short) pixels.fill(colour, at, end);
      else for (; at < end; at++) pixels[at] = colour;
    } else if (run & 1) {
      // A run may be longer than a row, and so read what it has just written.
      for (let n; (n = Math.min(width, end - at)) > short; at += n) pixels.copyWithin(at, at - width, at - width + n);
      for (; at < end; at++) pixels[at] = pixels[at - width];
    }
    at = end;
  }
}
