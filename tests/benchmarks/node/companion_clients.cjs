// What the companion's pages do: read the stream, parse every view, and post an answer.
const http = require("node:http");
const zlib = require("node:zlib");

// Streams are compressed only for those who do not call the table 127.0.0.1.
const PHONE = { host: "table.local", "accept-encoding": "gzip" };

module.exports = async ({ port, key, game, players, listeners, gzip, whole }, { heard, until }) => {
  const agent = new http.Agent({ keepAlive: true });
  const ask = (method, path, token, body, headers = {}) =>
    new Promise((resolve, reject) => {
      if (token) headers.authorization = `Bearer ${token}`;
      const request = http.request({ host: "127.0.0.1", port, agent, method, path, headers }, resolve);
      request.on("error", reject).end(body && JSON.stringify(body));
    });
  const post = async (path, token, body) => {
    const response = await ask("POST", path, token, body);
    const text = (await response.toArray()).join("");
    if (response.statusCode >= 300) throw new Error(`${path}: ${text}`);
    return JSON.parse(text);
  };
  const listen = async (token) => {
    const path = whole ? "/api/events" : "/api/events?only=changes";
    const response = await ask("GET", path, token, null, gzip ? { ...PHONE } : {});
    const screen = { token, response, view: null };
    let rest = "";
    (gzip ? response.pipe(zlib.createGunzip()) : response).setEncoding("utf8").on("data", (text) => {
      const events = (rest + text).split("\n\n");
      rest = events.pop();
      for (const event of events) {
        if (event.startsWith("data: ")) screen.view = { ...screen.view, ...JSON.parse(event.slice(6)) };
      }
      heard();
    });
    await until(() => screen.view);
    return screen;
  };

  let [screens, seed, chance] = [[], 0, 1];
  const pick = (things) => {
    chance = (chance * 48271) % 2147483647;
    return things[chance % things.length];
  };
  const answerTo = (prompt) => {
    if (prompt.options) return pick(prompt.options).id;
    if (prompt.kind !== "amounts") return prompt.kind === "text" ? "no idea" : null;
    const counts = Object.fromEntries(prompt.things.map((thing) => [thing.id, thing.min]));
    for (let total = Object.values(counts).reduce((a, b) => a + b, 0); total < prompt.min; total++)
      counts[pick(prompt.things.filter((thing) => counts[thing.id] < thing.max)).id] += 1;
    return counts;
  };
  const newGame = async () => {
    for (const screen of screens) screen.response.destroy();
    const { seats } = await post("/api/games", key, { game, players, seed: ++seed });
    screens = [];
    for (let n = 0; n < listeners; n++) screens.push(await listen(seats[n]?.token));
  };

  await newGame();
  return async () => {
    if (screens[0].view.winner !== null) await newGame();
    const { token, view } = screens[screens[0].view.waiting[0].seat];
    const prompt = pick(view.prompts);
    const action = { prompt: prompt.id, answer: answerTo(prompt) };
    const behind = [...screens];
    const began = performance.now();
    const arrived = until(() => {
      while (behind.length && behind.at(-1).view.version > view.version) behind.pop();
      return !behind.length;
    });
    const [ended] = await Promise.all([arrived, post("/api/actions", token, action)]);
    return ended - began;
  };
};
