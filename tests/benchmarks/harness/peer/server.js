// The peer: boardgame.io with a roll, write, read and vote game. Usage: node server.js PORT FOLDER
const { Server, FlatFile } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const seats = (G) => G.pawns.map((_, seat) => seat);

function enter(G, phase, waiting) {
  Object.assign(G, { phase, waiting });
}

function endTurn(G) {
  Object.assign(G, { texts: {}, votes: {}, current: (G.current + 1) % G.pawns.length });
  enter(G, "roll", [G.current]);
}

const steps = {
  roll(G, seat, _, random) {
    G.die = random.D6();
    enter(G, "route", [seat]);
  },
  route(G, seat) {
    G.pawns[seat] += G.die;
    G.pawns[seat] % 3 ? enter(G, "write", seats(G)) : endTurn(G);
  },
  write(G, seat, text) {
    G.texts[seat] = text;
    if (!G.waiting.length) enter(G, "read", [0]);
  },
  read(G, seat) {
    seat + 1 < G.pawns.length ? enter(G, "read", [seat + 1]) : enter(G, "vote", seats(G));
  },
  vote(G, seat, author) {
    G.votes[seat] = author;
    if (G.waiting.length) return;
    const count = (author) => Object.values(G.votes).filter((vote) => vote === author).length;
    const winner = seats(G).reduce((best, other) => (count(other) > count(best) ? other : best));
    G.pawns[winner] += count(winner);
    endTurn(G);
  },
};

const game = {
  name: "demots",
  disableUndo: true,
  setup: ({ ctx }) => ({
    pawns: Array(ctx.numPlayers).fill(0),
    current: 0,
    phase: "roll",
    waiting: [0],
    texts: {},
    votes: {},
  }),
  turn: { activePlayers: { all: null } },
  moves: {
    play: {
      client: false,
      redact: true,
      move({ G, playerID, random }, value) {
        const seat = Number(playerID);
        if (!G.waiting.includes(seat)) return INVALID_MOVE;
        G.waiting = G.waiting.filter((other) => other !== seat);
        steps[G.phase](G, seat, value, random);
      },
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    votes: {},
    texts: G.phase === "write" ? { [playerID]: G.texts[playerID] } : G.texts,
  }),
};

const [port, dir] = process.argv.slice(2);
Server({ games: [game], db: new FlatFile({ dir }), origins: [] }).run({
  port: { port: Number(port), host: "127.0.0.1" },
});
