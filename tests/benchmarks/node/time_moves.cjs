// Times moves on several servers. They take turns, a block at a time, so that all meet the same noise.
const { setTimeout: pause } = require("node:timers/promises");

const WARM_UP = 50;
const BLOCK = 10;
const APART_MS = 10;
const PATIENCE_MS = 60_000;

// `until` gives the moment at which its check first held. The check is made whenever a client has `heard`.
function watcher() {
  let look = () => {};
  const until = (check) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("A listener never heard.")), PATIENCE_MS);
      look = () => {
        if (!check()) return;
        resolve(performance.now());
        look = () => {};
        clearTimeout(timer);
      };
      look();
    });
  return { heard: () => look(), until };
}

async function main({ sides, moves }) {
  const movers = [];
  for (const side of sides) movers.push(await require(`./${side.kind}_clients.cjs`)(side, watcher()));
  const times = sides.map(() => []);
  while (times[0].length < WARM_UP + moves) {
    for (const [side, move] of movers.entries()) {
      for (let n = 0; n < BLOCK; n++) {
        times[side].push(await move());
        await pause(APART_MS);
      }
      // What a server does after its last move must not fall on the next side.
      await pause(5 * APART_MS);
    }
  }
  process.stdout.write(JSON.stringify(times.map((each) => each.slice(WARM_UP))), () => process.exit());
}

main(JSON.parse(process.argv[2]));
